// The rows that the assistant's user has entered, with colours that can still be changed.

import { lettersOf } from "./format.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };

const allGreen = (colours) => /^G+$/.test(colours);

export class Rows {
  /** From boards as the API gives them. */
  constructor(boards, length) {
    this.guesses = boards.map((board) => board.guesses).reduce((a, b) => (b.length > a.length ? b : a));
    this.colours = boards.map((board) => this.guesses.map((_, row) => board.colours[row] ?? "B".repeat(length)));
  }

  /** Each board up to its green row. Rows after that are kept, in case the green was a slip. */
  get boards() {
    return this.colours.map((colours) => {
      const end = colours.findIndex(allGreen) + 1 || colours.length;
      const shown = colours.slice(0, end);
      return { guesses: this.guesses.slice(0, end), colours: shown, solved: shown.some(allGreen) };
    });
  }

  get solved() {
    return this.boards.every((board) => board.solved);
  }

  get history() {
    const { boards } = this;
    const played = this.guesses.filter((_, row) => boards.some((board) => row < board.colours.length));
    return played.map((guess, row) => `${guess}=${boards.map((board) => board.colours[row] ?? "")}`).join(" ");
  }

  /** Add a grey row. To save taps, a letter that was green in its place starts green again. */
  add(guess) {
    const earlier = this.guesses.map(lettersOf);
    for (const colours of this.colours) {
      const wasGreen = (letter, place) =>
        colours.some((seen, row) => seen[place] === "G" && earlier[row][place] === letter);
      colours.push(lettersOf(guess).map((letter, place) => (wasGreen(letter, place) ? "G" : "B")).join(""));
    }
    this.guesses.push(guess);
  }

  /** Remove the last row that shows, and give its word. */
  remove() {
    const last = Math.max(...this.boards.map((board) => board.guesses.length)) - 1;
    for (const colours of this.colours) colours.splice(last);
    return this.guesses.splice(last)[0];
  }

  cycle(board, row, place) {
    const colours = [...this.colours[board][row]];
    colours[place] = NEXT_COLOUR[colours[place]];
    this.colours[board][row] = colours.join("");
  }
}
