// The rows that the assistant's user is editing. The server says what they amount to.

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };

export class Rows {
  /** A guess and each board's colours. Rows past a solved one stay, in case that was a slip. */
  #rows = [];

  /** `read` is the API's reply for the rows: their boards and their history. */
  constructor(read) {
    this.adopt(read);
  }

  adopt(read) {
    this.read = read;
    this.guesses.forEach((guess, row) => {
      const before = this.#rows[row]?.colours ?? [];
      const colours = read.boards.map((board, index) => board.colours[row] ?? before[index] ?? "");
      this.#rows[row] = { guess, colours };
    });
  }

  /** The words that show. */
  get guesses() {
    return this.read.boards
      .map((board) => board.guesses)
      .reduce((a, b) => (b.length > a.length ? b : a));
  }

  get draft() {
    return this.#rows.map(({ guess, colours }) => `${guess}=${colours}`).join(" ");
  }

  /** Remove the last row that shows, and give its word. */
  remove() {
    return this.#rows.splice(this.guesses.length - 1)[0].guess;
  }

  recolour(board, row, colours) {
    this.#rows[row].colours[board] = colours;
  }

  cycle(board, row, place) {
    const colours = [...this.#rows[row].colours[board]];
    colours[place] = NEXT_COLOUR[colours[place]];
    this.recolour(board, row, colours.join(""));
  }
}
