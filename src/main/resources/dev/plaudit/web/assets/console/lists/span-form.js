import { button, h, parseTime } from "../../dom.js";

/** @typedef {{from: number, to: number}} Span In milliseconds. `to` is not in it, and either may be infinite. */

/** @type {Span} */
export const ALWAYS = { from: -Infinity, to: Infinity };

/** Two times, folded away until they are wanted. */
export class SpanForm {
  span = ALWAYS;
  #inputs = [0, 1].map(() => /** @type {HTMLInputElement} */ (h("input", { type: "datetime-local", step: "1" })));
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const [from, to] = this.#inputs;
    const form = h(
      "form",
      { class: "span" },
      h("label", {}, "From (UTC)", from),
      h("label", {}, "Before (UTC)", to),
      h("button", {}, "Show this span"),
      button("Show all", () => this.set(ALWAYS)),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.set({ from: from.value ? parseTime(from.value) : -Infinity, to: to.value ? parseTime(to.value) : Infinity });
    };
    this.element = h("details", {}, h("summary", {}, "Span of time"), form);
  }

  get isSet() {
    return isFinite(this.span.from) || isFinite(this.span.to);
  }

  /** @param {Span} span */
  set(span) {
    this.span = span;
    [span.from, span.to].forEach((ms, i) => {
      this.#inputs[i].value = isFinite(ms) ? new Date(ms).toISOString().slice(0, 19) : "";
    });
    this.element.toggleAttribute("open", true);
    this.#onChange();
  }
}
