// A hint on the screen. `act` has what a choice does: play(word), strike(word), repair(…), think().

import { h } from "./dom.js";
import { fixed, lettersOf, percent, plural } from "./format.js";
import { strip } from "./tiles.js";
import { badge, card, firstFew, note, notice, numeric, proof, table, word } from "./widgets.js";

const WORDS_SHOWN = 12;
const WORDS_SHOWN_FOR_A_BOARD = 6;
const REPAIRS_SHOWN = 5;

const few = (words, count = 6) =>
  words.slice(0, count).join(" ") + (words.length > count ? " …" : "");

function chips(items, act, count = WORDS_SHOWN) {
  const chip = ({ word: text, probability }) =>
    h(
      "button.chip",
      { onclick: () => act.play(text) },
      word(text),
      probability && h("small", percent(probability)),
    );
  return firstFew(items, count, (shown) =>
    h("div.chips", { "--letters": lettersOf(shown[0]?.word ?? "").length }, shown.map(chip)),
  );
}

function repairsCard({ faults, repairs }, guesses, act) {
  if (!faults.length && !repairs.length) return null;
  const columns = [
    repairs[0]?.board && numeric("Board", (repair) => repair.board),
    numeric("Row", (repair) => repair.row),
    {
      name: "Use these colours",
      cell: ({ board = 1, row, colours }) =>
        h(
          "button.repair",
          { onclick: () => act.repair(board - 1, row - 1, colours) },
          strip(guesses[row - 1], colours),
        ),
    },
    {
      name: "Then fits",
      kind: "wrap",
      cell: (r) => few(r.candidates) || h("span.muted", `unlisted: ${few(r.others, 3)}`),
    },
  ];
  return card(
    faults.length ? "Nothing fits" : "Or is a tile wrong?",
    faults.map((fault) => notice("bad", fault.text)),
    repairs.length
      ? firstFew(repairs, REPAIRS_SHOWN, (shown) =>
          table("Repairs, likeliest first", columns.filter(Boolean), shown),
        )
      : note("No change of one tile helps. Check the words, the colours and the list."),
  );
}

function suggestionsCard(suggestions, act, unsure = "Best found, not proven.") {
  const [best] = suggestions;
  const columns = [
    suggestions.some(({ chance }) => chance != null && chance < 1) &&
      numeric("Wins", (s) => percent(s.chance ?? 0)),
    numeric("Mean", (s) => fixed(s.mean, 3) + (s.proven ? "" : "*")),
    suggestions.some(({ worst }) => worst != null) && numeric("Worst", (s) => s.worst ?? "–"),
  ];
  const pick = (text, content) =>
    h("button.pick", { "aria-label": `Play ${text}`, onclick: () => act.play(text) }, content);
  const strike = ({ word: text }) =>
    h(
      "button.strike",
      {
        "aria-label": `Strike out ${text}`,
        title: "The game refuses this word",
        onclick: () => act.strike(text),
      },
      "✕",
    );
  const guess = (s) => [
    pick(s.word, word(s.word)),
    s.candidate && [" ", badge("could win", "good")],
  ];
  const all = [
    { name: "Guess", cell: guess },
    ...columns.filter(Boolean),
    numeric(h("span.unseen", "Strike out"), strike),
  ];
  const unproven =
    !best.proven && act.think && h("button.link.small", { onclick: act.think }, "Search longer");
  return card(
    best.proven ? "Best guess" : "Best guess found",
    h(
      "div.cluster.spread",
      pick(best.word, strip(best.word, "", "large")),
      h("div", unproven || proof(best.proven)),
    ),
    table("Suggestions", all, suggestions),
    note(
      "Guesses still to play, this one included.",
      suggestions.some((s) => !s.proven) && ` * ${unsure}`,
    ),
  );
}

function warnings({ widened, guaranteed, traps, suggestions }) {
  const trap = ({ guess, colours, pattern, words }) =>
    notice(
      "warn",
      h("b", "Trap: "),
      strip(guess, colours),
      ` would leave ${plural(words.length, "word")} like `,
      word(pattern),
      `, too many to be sure of: ${few(words, 8)}`,
    );
  const unsure = guaranteed === false ? "A win cannot be guaranteed" : "No sure win was found";
  return [
    widened && notice("warn", "No listed answer fits, so this plans for the other allowed words."),
    !guaranteed &&
      suggestions[0]?.chance != null &&
      notice("warn", `${unsure}, so the best chance of one comes first.`),
    traps.slice(0, 2).map(trap),
  ];
}

export function adviceView(hint, guesses, act) {
  const { suggestions, candidates, others, explanations } = hint;
  const repairs = repairsCard(hint, guesses, act);
  if (hint.faults.length) return repairs;
  const extra = [hint.best_answer, hint.best_probe].filter(
    (s) => s && !suggestions.some(({ word }) => word === s.word),
  );
  const listed = [...suggestions, ...extra];
  const unlisted = chips(
    others.map((word) => ({ word })),
    act,
  );
  const fit = plural(others.length, "other allowed word fits", "other allowed words fit");
  return [
    warnings(hint),
    suggestions.length > 0 && suggestionsCard(listed, act),
    card(
      `${plural(candidates.length, "answer")} left`,
      candidates.length > 0 && chips(candidates, act),
      others.length > 0 && h("details", { open: hint.widened }, h("summary.muted", fit), unlisted),
      hint.widened &&
        hint.withheld > 0 &&
        note(`Not shown: ${plural(hint.withheld, "word")} that may offend.`),
      explanations.map(({ row, text }) => note(`Row ${row}: ${text}`)),
    ),
    repairs,
  ];
}

export function boardsAdviceView(hint, guesses, act) {
  const repairs = repairsCard(hint, guesses, act);
  if (hint.faults.length) return repairs;
  const left = ({ board, remaining, others }) => {
    const listed = hint.candidates.filter((candidate) => candidate.board === board);
    const count = remaining ? plural(remaining, "answer") : "no listed answer, but these words fit";
    const words = remaining ? listed : others.map((word) => ({ word }));
    return [
      h("h3", `Board ${board}: `, h("span.muted", count)),
      chips(words, act, WORDS_SHOWN_FOR_A_BOARD),
    ];
  };
  return [
    hint.suggestions.length > 0 &&
      suggestionsCard(hint.suggestions, { ...act, think: null }, "An estimate, or the best found."),
    guesses.length > 0 &&
      card("Answers left", hint.boards.filter(({ solved }) => !solved).map(left)),
    repairs,
  ];
}
