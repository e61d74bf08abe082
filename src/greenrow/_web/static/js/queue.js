// Keys are handled strictly in order. Those typed while a reply is under way wait their turn.

export class KeyQueue {
  #keys = [];
  #busy = false;
  #handle;
  #failed;

  /** `handle(key)` may return a promise; the next key waits for it. */
  constructor(handle, failed) {
    this.#handle = handle;
    this.#failed = failed;
  }

  /** Add a key, or a function to be run in its turn. */
  push(key) {
    this.#keys.push(key);
    if (!this.#busy) this.#drain();
  }

  async #drain() {
    this.#busy = true;
    while (this.#keys.length) {
      const key = this.#keys.shift();
      try {
        const pending = typeof key === "function" ? key() : this.#handle(key);
        if (pending) await pending;
      } catch (error) {
        this.#failed(error);
      }
    }
    this.#busy = false;
  }
}
