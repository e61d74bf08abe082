// A region that shows the result of a search, with progress and a Cancel button until it comes.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { whole } from "./format.js";
import { notice } from "./widgets.js";

const POLL_MILLISECONDS = 400;

export class Task {
  element = h("div.stack");
  #current;

  /** `leaving` aborts when the page is left. The server stops a search whose client is gone. */
  constructor(leaving) {
    leaving.addEventListener("abort", () => this.#current?.abort());
  }

  /** Drop any search under way, and show this instead. */
  show(...content) {
    this.#current?.abort();
    this.element.classList.remove("stale");
    this.element.removeAttribute("aria-busy");
    fill(this.element, content);
  }

  /**
   * Show `render(result, cancelled)` and give the result, unless a newer search has begun by then.
   * A `quiet` search improves on what is shown, so leaves that as it is meanwhile.
   */
  async run(path, body, render, { quiet = false } = {}) {
    this.#current?.abort();
    const { signal } = (this.#current = new AbortController());
    const job = crypto.getRandomValues(new Uint32Array(2)).join("-");
    let cancelled = false;
    this.element.classList.toggle("stale", !quiet);
    this.element.setAttribute("aria-busy", "true");
    if (!quiet) this.#watch(job, signal, () => (cancelled = true));
    try {
      const result = await api(path, { ...body, job }, { signal });
      if (signal.aborted) return;
      this.show(render(result, cancelled));
      return result;
    } catch (error) {
      if (!signal.aborted)
        this.show(quiet ? [...this.element.children] : notice("bad", error.message));
    }
  }

  async #watch(job, signal, onCancel) {
    const text = h("span");
    const bar = h("progress", { "aria-label": "Progress of the search" });
    const cancel = (event) => {
      event.target.disabled = true;
      onCancel();
      api(`jobs/${job}`, undefined, { method: "DELETE" }).catch(() => {});
    };
    const box = h("div.progress", text, bar, h("button.button", { onclick: cancel }, "Cancel"));
    signal.addEventListener("abort", () => box.remove());
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      const status = !signal.aborted && (await api(`jobs/${job}`).catch(() => null));
      if (signal.aborted) return;
      if (!status) continue;
      const { stage, done, total, note, seconds } = status;
      const counted = total > 1 ? `: ${whole(done)} of ${whole(total)}` : "";
      text.textContent = [stage + counted, `${Math.round(seconds)} s`, note]
        .filter(Boolean)
        .join(" · ");
      if (total > 1) bar.value = done / total;
      else bar.removeAttribute("value");
      if (!box.isConnected) this.element.prepend(box);
    }
  }
}
