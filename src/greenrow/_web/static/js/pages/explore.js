// The explorer: one position, seen five ways.

import { address, go, query } from "../address.js";
import { fill, h } from "../dom.js";
import { lettersView } from "../explore/letters.js";
import { openingView } from "../explore/opening.js";
import { rankingView } from "../explore/ranking.js";
import { treeView } from "../explore/tree.js";
import { wordView } from "../explore/word.js";
import { addSettings, gameBody, gameQuery } from "../settings.js";
import { Task } from "../task.js";
import { card, field, notice, textInput, title } from "../widgets.js";

// Each view is a function of the position and a task. It gives its form, and starts the task.
const VIEWS = {
  ranking: ["Ranking", rankingView],
  word: ["Word", wordView],
  letters: ["Letters", lettersView],
  opening: ["Opening", openingView],
  tree: ["Tree", treeView],
};

// What no longer applies once the list has changed.
const OTHER_WORDS = { history: "", word: "", only: "", opening: "", first: "", objective: "" };

export async function explore(root, signal) {
  const { view, history = "" } = query();
  const chosen = Object.hasOwn(VIEWS, view) ? view : "ranking";
  const tabs = Object.entries(VIEWS).map(([name, [label]]) => {
    const href = address("/explore", { ...gameQuery(), history, view: name });
    return h("a", { href, "aria-current": name === chosen && "page" }, label);
  });
  fill(
    root,
    h(
      "div.cluster.spread",
      title("Explore", "Every guess, measured."),
      h("nav.tabs", { "aria-label": "Views" }, tabs),
    ),
  );
  const rows = textInput("history", history, { placeholder: "crane=bbyby" });
  const change = (changes, otherWords) => go({ ...changes, ...(otherWords && OTHER_WORDS) });
  await addSettings(root, signal, change, { more: field("After these rows", rows, "grow") });
  const task = new Task(signal);
  const controls = VIEWS[chosen][1]({ ...gameBody(), history }, task);
  if (history) root.append(notice("info", "After ", h("code", history)));
  root.append(card("", controls, task.element));
}
