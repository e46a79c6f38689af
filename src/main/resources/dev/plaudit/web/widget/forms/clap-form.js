/** @import { Edit } from "../state/choice.js" */
/** @import { State } from "../elements/like-button.js" */
import { h, svgIcon } from "../elements/dom.js";
import { ReactionButton } from "./reaction-button.js";
import { formatCount, translate } from "../elements/texts.js";

/** A button that adds one with each click, and a second that shows the reader's own and takes them back. */
export class ClapForm {
  #button;
  #own = h("b");
  #undo = h("button", { part: "undo" }, this.#own, svgIcon("m8 8 8 8m0-8-8 8"));
  #isFull = false;
  #host;

  /**
   * @param {HTMLElement} host
   * @param {(edit: Edit) => void} send
   */
  constructor(host, send) {
    this.#host = host;
    this.#button = new ReactionButton(host, "button", () => {
      if (!this.#isFull) send({ op: "addReaction", reaction: this.#button.reaction, more: 1 });
    });
    this.#undo.onclick = () => {
      this.#button.element.focus();
      send({ op: "unlike" });
    };
    this.nodes = [this.#button.element, this.#undo];
  }

  /** @param {State} state */
  render({ rules, chosen, counts, base, closed }) {
    const [reaction] = rules.reactions;
    const own = chosen.get(reaction) ?? 0;
    const given = formatCount(this.#host, own);
    this.#isFull = own >= rules.maxAmount;
    this.#button.render(reaction, {
      count: counts && base + (counts.amounts.get(reaction) ?? 0),
      closed: closed ?? (this.#isFull ? translate(this.#host, "all-given") : undefined),
    });
    this.#button.element.part.toggle("given", own > 0);
    this.#undo.hidden = !own;
    this.#undo.ariaLabel = this.#undo.title = translate(this.#host, "undo").replace("#", given);
    this.#own.textContent = `+${given}`;
  }
}
