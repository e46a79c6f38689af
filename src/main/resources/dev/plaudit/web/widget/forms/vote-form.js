/** @import { Edit } from "../state/choice.js" */
/** @import { State } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { ReactionButton } from "./reaction-button.js";
import { formatCount, translate } from "../elements/texts.js";

const ARROWS = { up: "M12 4 4 13h5v7h6v-7h5z", down: "M12 20 4 11h5V4h6v7h5z" };

/** @param {Api.Type} rules Its reactions, the heaviest first, each with its weight. */
const byWeight = ({ reactions, weights }) =>
  reactions
    .map((name) => ({ name, weight: Object.hasOwn(weights, name) ? weights[name] : 1 }))
    .sort((a, b) => b.weight - a.weight);

/** @param {Api.Type} rules */
export function isVotes(rules) {
  const [up, down, other] = byWeight(rules);
  return up.weight > 0 && down?.weight < 0 && !other;
}

/** An up and a down arrow, with the score between them. */
export class VoteForm {
  #score = h("span", { part: "count" });
  #group;
  #arrows;
  #host;

  /**
   * @param {HTMLElement} host
   * @param {(edit: Edit) => void} send
   */
  constructor(host, send) {
    this.#host = host;
    this.#arrows = Object.keys(ARROWS).map((direction) => {
      /** @type {ReactionButton} */
      const arrow = new ReactionButton(host, direction, (pressed) =>
        send(pressed ? { op: "unlike" } : { op: "like", reaction: arrow.reaction }),
      );
      return arrow;
    });
    const [up, down] = this.#arrows;
    this.#group = h("span", { part: "votes", role: "group" }, up.element, this.#score, down.element);
    this.nodes = [this.#group];
  }

  /** @param {State} state */
  render({ rules, chosen, counts, closed }) {
    byWeight(rules).forEach(({ name }, i) =>
      this.#arrows[i].render(name, { pressed: chosen.has(name), closed, outline: Object.values(ARROWS)[i] }),
    );
    this.#score.textContent = formatCount(this.#host, counts?.score ?? NaN);
    this.#group.ariaLabel = `${translate(this.#host, "score")} ${this.#score.textContent}`;
  }
}
