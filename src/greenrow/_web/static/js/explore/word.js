// One guess in depth: the chart of its outcomes, and the cheat sheet of next guesses.

import { query, remember } from "../address.js";
import { columnChart } from "../charts.js";
import { h } from "../dom.js";
import { fixed, percent, plural, whole } from "../format.js";
import { wordsOf } from "../settings.js";
import { strip } from "../tiles.js";
import {
  field,
  figures,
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
import { METRIC_OPTIONS } from "./metrics.js";

const EXAMPLES = 6;

function cheatSheet(guess) {
  const exact = guess.outcomes.some((outcome) => outcome.proven != null);
  const examples = ({ answers }) =>
    answers.slice(0, EXAMPLES).join(" ") + (answers.length > EXAMPLES ? " …" : "");
  const columns = [
    { name: "Colours", cell: (outcome) => strip(guess.word, outcome.colours) },
    { name: "Play next", cell: (outcome) => (outcome.next ? word(outcome.next) : "–") },
    numeric("Chance", (outcome) => percent(outcome.probability)),
    numeric("Left", (outcome) => whole(outcome.count)),
    exact &&
      numeric("Mean", (outcome) => [
        fixed(outcome.mean, 3),
        " ",
        outcome.mean && proof(outcome.proven),
      ]),
    { name: "Answers", cell: (outcome) => h("span.muted", examples(outcome)) },
  ];
  return table(`Cheat sheet for ${guess.word}`, columns.filter(Boolean), guess.outcomes, "tall");
}

function describe(guess) {
  const bars = guess.outcomes.map(({ colours, count, probability }) => ({
    value: probability,
    label: `${colours}: ${percent(probability)}, ${plural(count, "answer")}`,
  }));
  return [
    h("h2", strip(guess.word, "", "large")),
    figures({
      "answers left on average": fixed(guess.remaining),
      "left at worst": whole(guess.largest),
      "ruled out": `${fixed(guess.reduction)}%`,
      "bits of entropy": fixed(guess.entropy, 3),
      outcomes: whole(guess.groups),
      "that leave one answer": whole(guess.singletons),
    }),
    columnChart(bars, percent, `The chance of each outcome of ${guess.word}, likeliest first`),
    h("h3", "Cheat sheet"),
    cheatSheet(guess),
  ];
}

export function wordView(position, task) {
  const load = ({ word, next }) => {
    remember({ word, next });
    task.run(
      "inspect",
      { ...position, guesses: wordsOf(word), by: next },
      ({ words, complete }) => [
        !complete && notice("warn", "Stopped early: some next guesses are missing."),
        words.map(describe),
      ],
    );
  };
  const given = query();
  if (given.word) load(given);
  else task.show(note("See how a guess splits the answers, and what to play after each outcome."));
  return form(
    load,
    field(
      "Guess, or several to compare",
      textInput("word", given.word, { required: true }),
      "grow",
    ),
    field("Choose the next guess by", select("next", METRIC_OPTIONS, given.next)),
    submitButton("Inspect"),
  );
}
