/** @import { LikeButton, State } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { formatCount, translate } from "../elements/texts.js";
import { ReactionButton } from "./reaction-button.js";
import { renderUndo, undoButton } from "./undo-button.js";

/** A button that adds one with each click, and a second that shows the reader's own and takes them back. */
export class ClapForm {
  #own = h("b");
  #isFull = false;
  #button;
  #undo;
  #host;
  #rules;

  /**
   * @param {LikeButton} host
   * @param {Api.Type} rules
   */
  constructor(host, rules) {
    this.#host = host;
    this.#rules = rules;
    const clap = { reaction: rules.reactions[0], amount: 1, adds: true, upTo: rules.maxAmount };
    this.#button = new ReactionButton(host, rules, "button", () =>
      this.#isFull ? host.say("all-given", () => this.#isFull) : host.send(clap),
    );
    this.#own.style.width = `${formatCount(host, rules.maxAmount).length + 1.5}ch`;
    this.#undo = undoButton(host, this.#button.element, this.#own);
    this.nodes = [this.#button.element, this.#undo];
  }

  /** @param {State} state */
  render({ chosen, counts, base, closed }) {
    const [reaction] = this.#rules.reactions;
    const own = chosen.get(reaction) ?? 0;
    const given = formatCount(this.#host, own);
    this.#isFull = own >= this.#rules.maxAmount;
    this.#button.render(reaction, {
      count: counts && base + (counts.amounts.get(reaction) ?? 0),
      closed: closed ?? (this.#isFull ? translate(this.#host, "all-given") : undefined),
    });
    this.#button.element.part.toggle("given", own > 0);
    renderUndo(this.#undo, own, translate(this.#host, "undo", given));
    this.#own.textContent = `+${given}`;
  }
}
