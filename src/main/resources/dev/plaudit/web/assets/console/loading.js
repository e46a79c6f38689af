import { h, setText } from "../dom.js";
import { messageOf } from "../service.js";

export const STALE = "MySQL is behind, so the newest changes may be missing.";

/** Says that a request is running, and then why it failed or what it has to add. A newer request replaces an older one. */
export class Loading {
  element = h("p", { class: "note", role: "status" });
  #latest = 0;

  /**
   * @template T
   * @param {Promise<T>} request
   * @param {(answer: T) => Phrase | void} show may return a note
   * @param {boolean} [isQuiet] for a request that nobody waits for
   */
  async run(request, show, isQuiet) {
    const number = ++this.#latest;
    if (!isQuiet) this.say("Working…", "busy");
    try {
      const answer = await request;
      if (number === this.#latest) this.say(show(answer) ?? "");
    } catch (failure) {
      if (number === this.#latest) this.say(messageOf(failure), "error");
    }
  }

  cancel() {
    this.#latest++;
    this.say("");
  }

  /** @param {Phrase} text */
  say(text, state = "") {
    setText(this.element, text);
    this.element.className = `note ${state}`;
  }
}
