// The heat map of letters by position.

import { query, remember } from "../address.js";
import { track } from "../charts.js";
import { h } from "../dom.js";
import { plural, whole } from "../format.js";
import { field, note, select, word } from "../widgets.js";

const MOST_LETTERS = 200;

function heatMap({ overall, by_position: places, words, over }) {
  // Objects put digits in numeric order, so the API's order is restored.
  const letters = Object.entries(overall)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_LETTERS);
  const hottest = Math.max(...places.flatMap((place) => letters.map(([letter]) => place[letter])));
  const line = ([letter, count]) =>
    h(
      "tr",
      h("th", { scope: "row" }, word(letter)),
      places.map((place) => h("td", { "--heat": place[letter] / hottest }, whole(place[letter]))),
      h("td", h("b", whole(count))),
      h("td.gauge", track(count / letters[0][1])),
    );
  const headings = ["Letter", ...places.map((_, index) => index + 1), "All"];
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
    h("td.gauge"),
  );
  return [
    note(
      `Copies of each letter at each position, in ${plural(words, over === "answers" ? "answer" : "guess", over)}.`,
    ),
    h(
      "div.scroller",
      { tabindex: 0, role: "region", "aria-label": "Letters by position" },
      h("table.heat", h("thead", head), h("tbody", letters.map(line))),
    ),
  ];
}

export function lettersView(position, task) {
  const over = select(
    "over",
    [
      ["answers", "possible answers"],
      ["guesses", "allowed guesses"],
    ],
    query().over,
  );
  const load = () => task.run("letters", { ...position, over: over.value }, heatMap);
  over.addEventListener("change", () => {
    remember({ over: over.value });
    load();
  });
  load();
  return h("div.cluster", field("Count over", over));
}
