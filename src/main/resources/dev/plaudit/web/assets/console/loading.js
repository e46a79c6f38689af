import { h } from "../dom.js";
import { messageOf } from "../service.js";

export const STALE = "MySQL is behind, so the newest changes may be missing.";

/** Says that a request is running, and then why it failed or what it has to add. A newer request replaces an older one. */
export class Loading {
  element = h("p", { class: "note", role: "status" });
  #latest = 0;

  /**
   * @template T
   * @param {Promise<T>} request
   * @param {(answer: T) => string | void} show may return a note
   */
  async run(request, show) {
    const number = ++this.#latest;
    this.#say("Working…", "busy");
    try {
      const answer = await request;
      if (number === this.#latest) this.#say(show(answer) ?? "");
    } catch (failure) {
      if (number === this.#latest) this.#say(messageOf(failure), "error");
    }
  }

  cancel() {
    this.#latest++;
    this.#say("");
  }

  /** @param {string} text */
  #say(text, state = "") {
    this.element.textContent = text;
    this.element.className = `note ${state}`;
  }
}
