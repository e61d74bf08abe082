// The assistant: enter the rows of a game played elsewhere, and see what to play next.

import { address, go, query, remember } from "../address.js";
import { adviceView } from "../advice.js";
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

const LONGER_SECONDS = 60;

export async function assistant(root, signal) {
  fill(root, title("Assistant", "Type your guess, then tap its tiles to match the game."));
  const texts = {
    history: textInput("history", query().history, { placeholder: "crane=bbyby" }),
    exclude: textInput("exclude", query().exclude),
  };
  const more = [field("Rows as text", texts.history, "grow"), field("Struck out", texts.exclude)];
  const change = (changes, otherWords) => go({ ...changes, ...(otherWords && { history: "", exclude: "" }) });
  const list = await addSettings(root, signal, change, { boards: true, more });
  const body = () => ({ ...gameBody(), boards: boardCount(), exclude: wordsOf(query().exclude) });
  // Rows that break the mode are read all the same, so that their colours can be mended.
  const lenient = { ...body(), mode: "normal", answers_only: false, history: query().history };
  const start = await api("position", lenient, { signal }).catch((error) => {
    if (!signal.aborted) root.append(h("p", button("Start over", () => go({ history: "", exclude: "" }))));
    throw error;
  });
  if (start.boards.length > 1) remember({ boards: start.boards.length });

  const rows = new Rows(start.boards, list.length);
  const queue = new KeyQueue(press, (error) => table.refuse(error));
  const table = new Table(list, (key) => queue.push(key));
  const advice = new Task(signal);
  const digitsAreFree = !list.alphabet.some((letter) => /\d/.test(letter));
  const inTurn = (action) => (...given) => queue.push(() => action(...given));
  const act = {
    play: inTurn((word) => {
      table.focus();
      table.frame.scrollIntoView({ block: "nearest" });
      return add(word);
    }),
    strike: inTurn((word) => {
      remember({ exclude: [...body().exclude, word].join(",") });
      changed();
    }),
    repair: inTurn((board, row, colours) => {
      rows.colours[board][row] = colours;
      changed();
    }),
    think: () => advise(LONGER_SECONDS),
  };

  function press(key) {
    const { entry } = table;
    if (key === "Escape") return;
    if (key === "Enter") return entry.text && add(entry.text);
    if (digitsAreFree && /^\d$/.test(key)) return cycleLast(Number(key) || 10);
    if (key === "Backspace" && !entry.text && rows.guesses.length) {
      entry.text = rows.remove();
      changed();
    }
    if (rows.solved || !entry.type(key)) return;
    table.drawEntry();
    return entry.full && add(entry.text);
  }

  async function add(word) {
    const attempt = new Rows(rows.boards, list.length);
    attempt.add(word);
    await api("position", { ...body(), history: attempt.history });
    if (signal.aborted) return;
    rows.add(word);
    table.entry.clear();
    changed({ step: true });
  }

  function cycleLast(tile) {
    if (rows.guesses.length && rows.colours.length === 1 && tile <= list.length) cycle(0, rows.guesses.length - 1, tile - 1);
  }

  function cycle(board, row, place) {
    rows.cycle(board, row, place);
    changed();
    announce(table.frame.children[board].children[row]?.children[place].ariaLabel);
  }

  function undo() {
    if (!table.entry.text && rows.guesses.length) rows.remove();
    table.entry.clear();
    changed();
  }

  function changed(how) {
    const { history, boards } = rows;
    remember({ history }, how);
    texts.history.value = history;
    texts.exclude.value = query().exclude ?? "";
    const height = boards.length > 1 ? 0 : Math.min(start.max_guesses || 6, 8);
    table.draw(boards, { height, open: true, onTap: inTurn(cycle) });
    const keys = digitsAreFree && boards.length === 1 ? ", or press its number" : "";
    table.say(history ? `Tap a tile to change its colour${keys}.` : "Type a guess, or choose a suggestion.");
    // The hint reports any fault in the rows.
    api("position", { ...body(), history }).then(
      (position) => history === rows.history && table.keyboard.paint(position.boards.map(({ keys }) => keys)),
      () => {},
    );
    if (rows.solved) advice.show(solvedCard(rows));
    else advise();
  }

  function advise(seconds) {
    advice.run("hint", { ...body(), history: rows.history, time_limit: seconds }, (hint) => {
      announce(hint.suggestions.length ? `Best guess: ${hint.suggestions[0].word}` : "Nothing fits");
      return adviceView(hint, rows.guesses, act);
    });
  }

  const actions = h(
    "div.cluster.centred",
    button("Undo", inTurn(undo)),
    button("Start over", () => go({ history: "", exclude: "" })),
  );
  const layout = start.boards.length > 1 ? "div.columns.game.advised" : "div.columns.advised";
  root.append(h(layout, card("", table.elements, actions), advice.element));
  listenForKeys((key) => queue.push(key), signal);
  changed();
}

function solvedCard({ history, boards }) {
  const guesses = Math.max(...boards.map((board) => board.guesses.length));
  return card(
    `Solved in ${plural(guesses, "guess", "guesses")}`,
    boards.length === 1 && [
      note("See how much of it was skill, and how much luck."),
      h("p", linkButton("Review this game", address("/review", { ...gameQuery(), guesses: history }))),
    ],
  );
}
