// The table of a run's words.

import { address } from "./address.js";
import { h } from "./dom.js";
import { clock, fixed, signed } from "./format.js";
import { badge, numeric, table, word } from "./widgets.js";

/** With `category`, each word links to its review. */
export function splitsTable(splits, category) {
  const answer = (split) => {
    if (!category) return word(split.answer);
    const { length, mode } = category.settings;
    const game = { words: category.words, length, mode };
    const href = address("/review", {
      ...game,
      guesses: split.guesses.join(" "),
      answer: split.answer,
    });
    return h("a", { href, title: `Review ${split.answer}` }, word(split.answer));
  };
  const behind = ({ behind }) =>
    h(behind < 0 ? "span.ahead" : "span.behind", behind != null && signed(behind));
  const columns = [
    { name: "Word", cell: answer },
    numeric("Guesses", (split) => (split.solved ? split.guesses.length : badge("lost", "warn"))),
    numeric("Split", (split) => fixed(split.seconds)),
    numeric("Clock", (split) => clock(split.clock)),
    splits.some((split) => split.behind != null) && numeric("To best", behind),
  ];
  return table("Splits", columns.filter(Boolean), splits, "tall");
}
