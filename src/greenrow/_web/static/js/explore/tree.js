// The optimal strategy, to unfold and search.

import { query, remember } from "../address.js";
import { histogram } from "../charts.js";
import { fill, h } from "../dom.js";
import { fixed, lower, plural, whole } from "../format.js";
import { wordsOf } from "../settings.js";
import { strip } from "../tiles.js";
import {
  field,
  figures,
  firstFew,
  form,
  note,
  notice,
  proof,
  select,
  submitButton,
  textInput,
  word,
} from "../widgets.js";

export const noStrategy = ({ solvable }) =>
  notice(
    "warn",
    solvable === false
      ? "No strategy can guarantee a win within the guess limit. That is proven."
      : "The search was stopped before it found a strategy.",
  );

/** The colours that lead to the node at which a word wins; null if none does. */
function pathTo(node, answer) {
  if (node.wins && node.guess === answer) return [];
  for (const [colours, next] of Object.entries(node.branches)) {
    const rest = pathTo(next, answer);
    if (rest) return [colours, ...rest];
  }
  return null;
}

/** A node's branches, largest first. Those on `path` come first of all, and unfolded. */
function branches(node, path = []) {
  const sorted = Object.entries(node.branches).sort(
    ([one, a], [other, b]) => (other === path[0]) - (one === path[0]) || b.answers - a.answers,
  );
  const item = ([colours, next]) => {
    const label = [strip(node.guess, colours), word(next.guess)];
    if (next.wins && next.answers === 1)
      return h("li", h("div.leaf", label, h("span.muted.small", "wins")));
    const count = plural(next.answers, "answer") + (next.wins ? ", can win" : "");
    const fold = h("details", h("summary", label, h("span.muted.small", count)));
    const unfold = (rest) => fold.children.length === 1 && fold.append(branches(next, rest));
    fold.addEventListener("toggle", () => unfold([]));
    if (colours === path[0] && path.length > 1) {
      unfold(path.slice(1));
      fold.open = true;
    }
    return h("li", fold);
  };
  return firstFew(sorted, path.length ? 3 : 25, (shown) => h("ul", shown.map(item)));
}

function browser(tree) {
  const found = h("div.cluster", { role: "status" });
  const folds = h("div.tree", branches(tree));
  const oninput = ({ target }) => {
    const answer = lower(target.value.trim());
    const path = pathTo(tree, answer);
    fill(folds, branches(tree, path ?? []));
    if (!path)
      return fill(
        found,
        answer.length >= tree.guess.length && note("That is not one of the answers."),
      );
    let node = tree;
    const rows = path.map((colours) => {
      const row = strip(node.guess, colours);
      node = node.branches[colours];
      return row;
    });
    fill(
      found,
      rows,
      strip(answer, "G".repeat(answer.length)),
      note(plural(path.length + 1, "guess", "guesses")),
    );
  };
  return [
    field("Find an answer", textInput("find", "", { type: "search", oninput })),
    found,
    folds,
  ];
}

function describe(solution) {
  const { tree, proven, mean, total, worst, least_mean: least } = solution;
  if (!tree) return noStrategy(solution);
  const gap = `No strategy can average below ${fixed(least, 4)}.`;
  const summary = h(
    "div.stack",
    h("div.cluster", h("h2", strip(tree.guess, "", "large")), proof(proven)),
    figures({ "mean guesses": fixed(mean, 4), "in all": whole(total), "at worst": worst }),
    histogram(solution.histogram),
    note(
      `${plural(solution.nodes, "node")} in ${fixed(solution.seconds)} s. `,
      !proven && least != null && gap,
    ),
  );
  return h("div.columns", summary, h("div.stack", browser(tree)));
}

export function treeView(position, task) {
  const load = ({ first, objective }) => {
    remember({ first, objective });
    task.run("solve", { ...position, first: wordsOf(first), objective }, describe);
  };
  const given = query();
  if (given.first || given.objective || position.history) load(given);
  else
    task.show(
      note(
        "Name a first guess for its optimal tree. Without one, every opener is searched: that can take minutes, and Cancel keeps the best tree so far.",
      ),
    );
  return form(
    load,
    field("First guesses", textInput("first", given.first, { placeholder: "the best" }), "grow"),
    field(
      "Make least",
      select(
        "objective",
        [
          ["mean", "the mean"],
          ["worst", "the worst case"],
        ],
        given.objective,
      ),
    ),
    submitButton("Solve"),
  );
}
