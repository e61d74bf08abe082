// The score of words that are typed blind.

import { query, remember } from "../address.js";
import { h } from "../dom.js";
import { fixed, percent, plural, whole } from "../format.js";
import { wordsOf } from "../settings.js";
import { strip } from "../tiles.js";
import {
  checkbox,
  field,
  figures,
  firstFew,
  form,
  note,
  notice,
  proof,
  submitButton,
  textInput,
} from "../widgets.js";
import { noStrategy } from "./tree.js";

function afterwards(opening) {
  if (opening.proven == null) return null;
  if (!opening.solvable) return noStrategy(opening);
  const { mean, total, worst, proven } = opening;
  const text = `Playing on from it takes ${fixed(mean, 4)} guesses on average, ${whole(total)} in all and ${worst} at worst. `;
  return notice("info", text, proof(proven));
}

function describe(opening) {
  const groups = (shown) =>
    h(
      "div.chips",
      shown.map((group) => h("span.chip", group.join(" "))),
    );
  return [
    h(
      "div.cluster.loose",
      opening.words.map((word) => strip(word, "", "large")),
    ),
    figures({
      score: whole(opening.score),
      width: whole(opening.width),
      greens: whole(opening.greens),
      "largest group": whole(opening.max_width),
      "bits of entropy": fixed(opening.entropy, 3),
      "pinned down": percent(opening.pinned),
    }),
    note(
      "Width is the sum of the squared sizes of the groups left. The score is greens less width.",
    ),
    afterwards(opening),
    h("h3", `It leaves ${plural(opening.ambiguous.length, "group")} of several answers`),
    firstFew(opening.ambiguous, 24, groups),
  ];
}

export function openingView(position, task) {
  const load = ({ opening, exact }) => {
    remember({ opening, exact: exact && "1" });
    task.run(
      "opening",
      { ...position, guesses: wordsOf(opening), exact: Boolean(exact) },
      describe,
    );
  };
  const given = query();
  if (given.opening) load(given);
  else task.show(note("Judge two or more words that you play whatever their colours."));
  return form(
    load,
    field("Opening words", textInput("opening", given.opening, { required: true }), "grow"),
    checkbox("Solve the rest exactly", "exact", given.exact),
    submitButton("Score"),
  );
}
