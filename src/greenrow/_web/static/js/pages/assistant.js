// The assistant: enter the rows of a game played elsewhere, and see what to play next.

import { address, go, query, remember } from "../address.js";
import { adviceView, boardsAdviceView } from "../advice.js";
import { api } from "../api.js";
import { announce, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { listenForKeys } from "../keyboard.js";
import { KeyQueue } from "../queue.js";
import { Rows } from "../rows.js";
import { addSettings, boardCount, gameBody, gameQuery, wordsOf } from "../settings.js";
import { Table } from "../table.js";
import { Task } from "../task.js";
import { button, card, field, linkButton, note, textInput, title } from "../widgets.js";

const FIRST_SECONDS = 0.04;
const LONGER_SECONDS = 60;

export async function assistant(root, signal) {
  fill(root, title("Assistant", "Type your guess, then tap its tiles to match the game."));
  const texts = {
    history: textInput("history", query().history, { placeholder: "crane=bbyby" }),
    exclude: textInput("exclude", query().exclude),
  };
  const more = [field("Rows as text", texts.history, "grow"), field("Struck out", texts.exclude)];
  const change = (changes, otherWords) =>
    go({ ...changes, ...(otherWords && { history: "", exclude: "" }) });
  const list = await addSettings(root, signal, change, { boards: true, more });
  const body = () => ({ ...gameBody(), boards: boardCount(), exclude: wordsOf(query().exclude) });
  const read = (history, add) => api("rows", { ...body(), history, add }, { signal });
  const start = await read(query().history).catch((error) => {
    if (!signal.aborted)
      root.append(
        h(
          "p",
          button("Start over", () => go({ history: "", exclude: "" })),
        ),
      );
    throw error;
  });
  if (start.boards.length > 1) remember({ boards: start.boards.length });

  const rows = new Rows(start);
  const queue = new KeyQueue(press, (error) => table.refuse(error));
  const table = new Table(list, (key) => queue.push(key));
  const advice = new Task(signal);
  const digitsAreFree = !list.alphabet.some((letter) => /\d/.test(letter));
  const inTurn =
    (action) =>
    (...given) =>
      queue.push(() => action(...given));
  const act = {
    play: inTurn((word) => {
      table.focus();
      table.frame.scrollIntoView({ block: "nearest" });
      return add(word);
    }),
    strike: inTurn((word) => {
      remember({ exclude: [...body().exclude, word].join(",") });
      draw();
    }),
    repair: inTurn((board, row, colours) => {
      rows.recolour(board, row, colours);
      return changed();
    }),
    think: () => advise({ seconds: LONGER_SECONDS }),
  };

  function press(key) {
    const { entry } = table;
    if (key === "Escape") return;
    if (key === "Enter") return entry.text && add(entry.text);
    if (digitsAreFree && /^\d$/.test(key)) return cycleLast(Number(key) || 10);
    if (key === "Backspace" && !entry.text && rows.guesses.length) {
      entry.text = rows.remove();
      entry.type(key);
      return changed();
    }
    if (rows.read.solved || !entry.type(key)) return;
    table.drawEntry();
    return entry.full && add(entry.text);
  }

  async function add(word) {
    rows.adopt(await read(rows.draft, word));
    table.entry.clear();
    draw({ added: true });
  }

  function cycleLast(tile) {
    const usable = rows.guesses.length && start.boards.length === 1 && tile <= list.length;
    return usable && cycle(0, rows.guesses.length - 1, tile - 1);
  }

  async function cycle(board, row, place) {
    rows.cycle(board, row, place);
    await changed();
    announce(table.frame.children[board].children[row]?.children[place].ariaLabel);
  }

  function undo() {
    if (!table.entry.text && rows.guesses.length) rows.remove();
    table.entry.clear();
    return changed();
  }

  async function changed() {
    rows.adopt(await read(rows.draft));
    draw();
  }

  function draw({ added = false } = {}) {
    const { history, boards, solved } = rows.read;
    remember({ history }, { step: added });
    texts.history.value = history;
    texts.exclude.value = query().exclude ?? "";
    const height = boards.length > 1 ? 0 : Math.min(start.max_guesses || 6, 8);
    table.draw(boards, { height, open: true, onTap: inTurn(cycle) });
    const keys =
      digitsAreFree && boards.length === 1 && matchMedia("(hover)").matches
        ? ", or press its number"
        : "";
    table.say(
      history ? `Tap a tile to change its colour${keys}.` : "Type a guess, or choose a suggestion.",
    );
    if (solved) advice.show(solvedCard(rows.read));
    else advise({ added });
  }

  /** A first answer comes at once. Even if proven it may lack traps, so a full one follows. */
  async function advise({ seconds, added }) {
    const several = start.boards.length > 1;
    const ask = (limit, quiet) => {
      const request = { ...body(), history: rows.read.history, time_limit: limit };
      return advice.run("hint", request, render, { quiet });
    };
    const render = (hint) => {
      // A row that was only just typed has no colours yet, so it is too early to call it a mistake.
      if (added && hint.faults.length) return colourCard(() => advise({}));
      announce(
        hint.suggestions.length ? `Best guess: ${hint.suggestions[0].word}` : "Nothing fits",
      );
      return (several ? boardsAdviceView : adviceView)(hint, rows.guesses, act);
    };
    if (several || seconds) return ask(seconds);
    const first = await ask(FIRST_SECONDS);
    if (first?.suggestions.length) ask(null, true);
  }

  const actions = h(
    "div.cluster.centred",
    button("Undo", inTurn(undo)),
    button("Start over", () => go({ history: "", exclude: "" })),
  );
  const layout = start.boards.length > 1 ? "div.columns.game.advised" : "div.columns.advised";
  root.append(h(layout, card("", table.elements, actions), advice.element));
  listenForKeys((key) => queue.push(key), signal);
  draw();
}

function colourCard(onFinal) {
  const final = h("button.link", { onclick: onFinal }, "These are its colours");
  return card(
    "Now set the colours",
    note("No word gives the new row as it stands. Tap its tiles to match the game."),
    h("p", final),
  );
}

function solvedCard({ history, boards }) {
  const guesses = Math.max(...boards.map((board) => board.guesses.length));
  return card(
    `Solved in ${plural(guesses, "guess", "guesses")}`,
    boards.length === 1 && [
      note("See how much of it was skill, and how much luck."),
      h(
        "p",
        linkButton("Review this game", address("/review", { ...gameQuery(), guesses: history })),
      ),
    ],
  );
}
