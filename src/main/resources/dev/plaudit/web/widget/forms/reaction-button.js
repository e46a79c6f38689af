import { animate, h } from "../elements/dom.js";
import { icon } from "../elements/icons.js";
import { formatCount, nameOf } from "../elements/texts.js";

/** A button with a reaction's icon, its name and a count. */
export class ReactionButton {
  #face = h("span", { class: "face" });
  #label = h("bdi", { part: "label" });
  #count = h("span", { part: "count" });
  #reaction = "";
  #host;
  #rules;

  /**
   * @param {HTMLElement} host
   * @param {Api.Type} rules
   * @param {string} parts
   * @param {(pressed: boolean) => void} onClick is told how it stood before
   */
  constructor(host, rules, parts, onClick) {
    this.#host = host;
    this.#rules = rules;
    this.element = h("button", { part: parts }, this.#face, this.#label, " ", this.#count);
    this.element.onclick = () => {
      const pressed = this.element.ariaPressed === "true";
      if (!pressed && !this.element.ariaDisabled)
        animate(this.#face, { scale: [0.4, 1.5, 1], rotate: ["-20deg", "8deg", "0deg"] });
      onClick(pressed);
    };
  }

  /**
   * @param {string} reaction
   * @param {{pressed?: boolean, count?: number, closed?: string}} state With no `pressed` it is no toggle.
   */
  render(reaction, { pressed, count = NaN, closed }) {
    // A click whose press and release straddle a live update must find the same node under the pointer.
    if (this.#reaction !== reaction) this.#face.replaceChildren(icon(reaction, this.#host, this.#rules));
    this.#reaction = reaction;
    this.#label.textContent = nameOf(this.#host, reaction);
    this.#count.textContent = formatCount(this.#host, count);
    this.element.ariaPressed = pressed === undefined ? null : String(pressed);
    this.element.ariaDisabled = closed && !pressed ? "true" : null;
    this.element.title = closed ?? "";
  }
}
