/** @import { LikeButton, State } from "../elements/like-button.js" */
import { h, itemForKey } from "../elements/dom.js";
import { STAR, svgIcon } from "../elements/icons.js";
import { formatCount, localeOf, translate } from "../elements/texts.js";
import { renderUndo, undoButton } from "./undo-button.js";

/** A radio group of stars, filled to the reader's own rating or else to the average, with the average and the count. */
export class StarForm {
  #group = h("span", { part: "stars", role: "radiogroup" });
  #average = h("span", { part: "average" });
  #count = h("span", { part: "count" });
  #summary = h("span", { part: "summary", role: "img" }, this.#average, this.#count);
  #stars;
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
    this.#stars = Array.from({ length: rules.maxAmount }, (_, i) => {
      const star = h("button", { part: "star", role: "radio" }, svgIcon(STAR), h("i", {}, svgIcon(STAR)));
      star.onclick = () => star.ariaChecked === "true" || host.send({ reaction: rules.reactions[0], amount: i + 1 });
      star.onkeydown = (event) => this.#move(event, star);
      return star;
    });
    this.#group.append(...this.#stars);
    this.#undo = undoButton(host, this.#stars[0]);
    this.nodes = [this.#group, this.#summary, this.#undo];
  }

  /** @param {State} state */
  render({ chosen, counts, closed }) {
    const host = this.#host;
    const [reaction] = this.#rules.reactions;
    const own = chosen.get(reaction) ?? 0;
    const raters = counts?.users.get(reaction) ?? 0;
    const average = raters && (counts?.amounts.get(reaction) ?? 0) / raters;
    this.#stars.forEach((star, i) => {
      star.ariaLabel = translate(host, "stars", i + 1, this.#stars.length);
      star.ariaChecked = String(own === i + 1);
      star.ariaDisabled = closed ? "true" : null;
      star.tabIndex = i === Math.min(own || 1, this.#stars.length) - 1 ? 0 : -1;
      star.style.setProperty("--fill", String((own || average) - i));
    });
    this.#group.ariaLabel = translate(host, "rate");
    this.#group.title = closed ?? "";
    this.#group.part.toggle("given", own > 0);
    const mean = average.toLocaleString(localeOf(host), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
    const count = formatCount(host, raters);
    this.#average.textContent = raters ? mean : "";
    this.#count.textContent = counts ? `(${count})` : "";
    this.#summary.ariaHidden = String(!counts);
    this.#summary.ariaLabel = translate(host, raters ? "average" : "unrated", mean, count);
    renderUndo(this.#undo, own, translate(host, "unrate"));
  }

  /**
   * As in any radio group, an arrow key chooses the star that it moves to.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} from
   */
  #move(event, from) {
    const to = itemForKey(event.key, this.#stars, from);
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    to.focus();
    to.click();
  }
}
