/** @import { LikeButton, State } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { formatCount, translate } from "../elements/texts.js";
import { UNLIKE, weightOf } from "../state/choice.js";
import { ReactionButton } from "./reaction-button.js";

/** An up and a down arrow, with the score between them. */
export class VoteForm {
  #score = h("span", { part: "count" });
  #reactions;
  #group;
  #arrows;
  #host;

  /**
   * @param {LikeButton} host
   * @param {Api.Type} rules
   */
  constructor(host, rules) {
    this.#host = host;
    this.#reactions = rules.reactions.toSorted((a, b) => weightOf(rules, b) - weightOf(rules, a));
    this.#arrows = this.#reactions.map(
      (reaction, i) =>
        new ReactionButton(host, rules, i ? "down" : "up", (pressed) =>
          host.send(pressed ? UNLIKE : { reaction, amount: 1 }),
        ),
    );
    const [up, down] = this.#arrows;
    this.#group = h("span", { part: "votes", role: "group" }, up.element, this.#score, down.element);
    this.nodes = [this.#group];
  }

  /** @param {State} state */
  render({ chosen, counts, closed }) {
    this.#reactions.forEach((reaction, i) =>
      this.#arrows[i].render(reaction, { pressed: chosen.has(reaction), closed }),
    );
    this.#score.textContent = formatCount(this.#host, counts?.score ?? NaN);
    this.#group.ariaLabel = `${translate(this.#host, "score")} ${this.#score.textContent}`;
  }
}
