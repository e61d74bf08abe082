// All guesses, sorted by any metric.

import { address, query, remember } from "../address.js";
import { h } from "../dom.js";
import { fixed, plural, whole } from "../format.js";
import { gameQuery, wordsOf } from "../settings.js";
import {
  badge,
  button,
  checkbox,
  field,
  form,
  note,
  notice,
  numeric,
  proof,
  select,
  submitButton,
  table,
  textInput,
  word,
} from "../widgets.js";
import { METRIC_OPTIONS, METRICS } from "./metrics.js";

const FIRST_ROWS = 100;
const FIRST_SEARCHED_ROWS = 10;

export function rankingView(position, task) {
  const by = select("by", METRIC_OPTIONS, query().by);

  function load(top = METRICS[by.value].slow ? FIRST_SEARCHED_ROWS : FIRST_ROWS) {
    const { only, worst, pareto } = query();
    const options = {
      by: by.value,
      only: wordsOf(only),
      worst_first: Boolean(worst),
      pareto: Boolean(pareto),
    };
    return task.run("rank", { ...position, ...options, top }, (ranking) => render(ranking, top));
  }

  async function sort(metric) {
    remember({ by: metric, worst: metric === by.value && !query().worst ? "1" : "" });
    by.value = metric;
    await load();
    task.element.querySelector("[aria-sort] button")?.focus({ preventScroll: true });
  }

  function column([key, { name, meaning, digits, rising = false }], ranking) {
    const direction = rising === ranking.worst_first ? "descending" : "ascending";
    return {
      name: h("button", { title: meaning, onclick: () => sort(key) }, name),
      kind: "number",
      head: { "aria-sort": key === ranking.by && direction },
      cell: (row) => fixed(row[key], digits),
    };
  }

  function render(ranking, top) {
    const { rows, guesses, answers, complete } = ranking;
    const link = (row) => [
      h(
        "a",
        {
          href: address("/explore", {
            ...gameQuery(),
            history: position.history,
            view: "word",
            word: row.word,
          }),
        },
        word(row.word),
      ),
      row.candidate && [" ", badge("answer", "good")],
    ];
    const has = (key) => rows.length > 0 && key in rows[0];
    const metrics = Object.entries(METRICS).filter(([key]) => has(key));
    const columns = [
      numeric("Rank", (row) => whole(row.rank)),
      { name: "Guess", cell: link },
      ...metrics.filter(([, { slow }]) => slow).map((metric) => column(metric, ranking)),
      has("mean") && numeric("Mean", (row) => fixed(row.mean, 4)),
      has("proven") && { name: "Proof", cell: (row) => proof(row.proven) },
      ...metrics.filter(([, { slow }]) => !slow).map((metric) => column(metric, ranking)),
    ];
    const more = rows.length === top && top < guesses && button("Show more", () => load(top * 5));
    const counts = `${whole(rows.length)} of ${plural(guesses, "guess", "guesses")}, against ${plural(answers, "answer")}.`;
    return [
      !complete && notice("warn", "Stopped early: the ranks are among the words reached by then."),
      table("Ranking", columns.filter(Boolean), rows, "tall"),
      h(
        "div.cluster.spread",
        note(counts, " Choose a heading to sort by it, and again for the worst."),
        more,
      ),
    ];
  }

  const submit = ({ by, only, pareto }) => {
    remember({ by, only, pareto: pareto && "1", worst: "" });
    load();
  };
  load();
  return form(
    submit,
    field("Rank by", by),
    field("Only these words", textInput("only", query().only, { placeholder: "all" }), "grow"),
    checkbox("Pareto front", "pareto", query().pareto),
    submitButton("Rank"),
  );
}
