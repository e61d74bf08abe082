// A casual game: one board or several, or the adversary.

import { address, go, query, remember } from "../address.js";
import { api } from "../api.js";
import { announce, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { listenForKeys } from "../keyboard.js";
import { KeyQueue } from "../queue.js";
import { addSettings, boardCount, gameBody, gameQuery } from "../settings.js";
import { Table } from "../table.js";
import { Task } from "../task.js";
import { spoken } from "../tiles.js";
import {
  button,
  card,
  copyButton,
  field,
  linkButton,
  note,
  notice,
  numberInput,
  title,
  word,
} from "../widgets.js";

const KINDS = [
  ["One word", {}],
  ["2 boards", { boards: "2" }],
  ["4 boards", { boards: "4" }],
  ["8 boards", { boards: "8" }],
  ["Adversary", { adversary: "1" }],
];

function kindTabs() {
  const { boards = "1", adversary } = query();
  const tab = ([name, kind]) => {
    const current = (kind.boards ?? "1") === boards && kind.adversary === adversary;
    const href = address("/play", { ...gameQuery(), ...kind });
    return h("a", { href, "aria-current": current && "page" }, name);
  };
  return h("nav.tabs", { "aria-label": "Kind of game" }, KINDS.map(tab));
}

export async function play(root, signal) {
  fill(
    root,
    h("div.cluster.spread", title("Play", "No clock, and a hint when you want one."), kindTabs()),
  );
  const { adversary, seed } = query();
  const more =
    !adversary && field("Seed", numberInput("seed", seed, 0, null, { placeholder: "any" }));
  const change = (changes) => go({ ...changes, game: "" });
  const list = await addSettings(root, signal, change, { boards: !adversary, more });

  const queue = new KeyQueue(press, (error) => table.refuse(error));
  const table = new Table(list, (key) => queue.push(key));
  const outcome = h("div.stack.centred.remark");
  const actions = h("div.cluster.centred");
  const help = new Task(signal);
  help.element.classList.add("centred", "remark");
  let game;

  async function start() {
    const body = { boards: boardCount() ?? 1, adversary: Boolean(adversary), seed: query().seed };
    show(await api("games", { ...gameBody(), ...body }));
    if (!signal.aborted) remember({ game: game.id });
    table.say(
      adversary
        ? "There is no secret: each guess leaves as many words as it can."
        : "Type a guess.",
    );
  }

  function press(key) {
    if (!game || key === "Escape") return;
    if (game.over) return key === "Enter" && again();
    if (key !== "Enter") return table.entry.type(key) && table.drawEntry();
    return table.entry.text && submit();
  }

  async function submit() {
    show(await api(`games/${game.id}/guesses`, { word: table.entry.text }));
    const fresh = game.boards.filter((board) => board.guesses.length === game.guesses);
    announce(fresh.map((board) => spoken(board.guesses.at(-1), board.colours.at(-1))).join(". "));
  }

  function again() {
    remember({ seed: "" });
    if (more) more.control.value = "";
    table.focus();
    return start();
  }

  async function giveUp() {
    show(await api(`games/${game.id}`, undefined, { method: "DELETE" }));
    table.focus();
  }

  function askForHint() {
    const body = { ...gameBody(), max_guesses: game.max_guesses, history: game.history, top: 3 };
    help.run("hint", { ...body, boards: game.boards.length }, (advice) =>
      notice(
        "info",
        "Try ",
        advice.suggestions.map((s, n) => [n > 0 && " or ", word(s.word)]),
        ".",
      ),
    );
    table.focus();
  }

  function show(state) {
    game = state;
    table.entry.clear();
    table.say("");
    help.show();
    const height = game.max_guesses || Math.max(6, game.guesses + !game.over);
    table.draw(game.boards, {
      height: Math.min(height, Math.max(game.guesses + 2, 13)),
      open: !game.over,
    });
    table.keyboard.element.hidden = game.over;
    fill(outcome, game.over && ending(game), game.warning && notice("warn", game.warning));
    if (!game.over) {
      const left = game.max_guesses - game.guesses;
      if (game.max_guesses && game.boards.length > 1)
        table.say(`${plural(left, "guess", "guesses")} left`);
      return fill(
        actions,
        button("Hint", askForHint),
        button("Give up", () => queue.push(giveUp)),
      );
    }
    const reviewed = {
      ...gameQuery(),
      max_guesses: game.max_guesses,
      guesses: game.history,
      answer: game.answers[0],
    };
    fill(
      actions,
      button("New game", () => queue.push(again), "primary"),
      !adversary &&
        game.boards.length === 1 &&
        game.guesses > 0 &&
        linkButton("Review", address("/review", reviewed)),
      copyButton("Copy the grid", () => game.share),
    );
  }

  root.append(card("", table.elements, outcome, help.element, actions));
  listenForKeys((key) => queue.push(key), signal);
  const resumed = query().game && api(`games/${encodeURIComponent(query().game)}`);
  queue.push(() => (resumed ? resumed.then(show, start) : start()));
}

function ending({ won, guesses, answers, seed }) {
  const verdict = won
    ? h("b", `Solved in ${plural(guesses, "guess", "guesses")}.`)
    : [
        answers.length > 1 ? "The answers were " : "The answer was ",
        answers.map((a) => [word(a), " "]),
      ];
  return notice(
    won ? "info" : "warn",
    verdict,
    seed != null && note(`Seed ${seed} gives a friend the same game.`),
  );
}
