/** @import { LikeButton, State } from "../elements/like-button.js" */
import { UNLIKE } from "../state/choice.js";
import { Picker } from "./picker.js";
import { ReactionButton } from "./reaction-button.js";

/** One toggle, and a picker where the type has several reactions. */
export class LikeForm {
  #button;
  #picker;
  #reactions;

  /**
   * @param {LikeButton} host
   * @param {Api.Type} rules
   */
  constructor(host, rules) {
    this.#reactions = rules.reactions;
    const like = { reaction: rules.reactions[0], amount: 1, ifNone: true };
    this.#button = new ReactionButton(host, rules, "button", (pressed) => host.send(pressed ? UNLIKE : like));
    this.#picker = new Picker(host, rules, "menuitemradio", "m7 10 5 5 5-5", (reaction, checked) => {
      this.#button.element.focus();
      host.send(checked ? UNLIKE : { reaction, amount: 1 });
    });
    this.nodes = [this.#button.element, this.#picker.toggle, this.#picker.menu];
  }

  /** @param {State} state */
  render(state) {
    const { chosen, counts, closed } = state;
    const [reaction = this.#reactions[0]] = chosen.keys();
    this.#button.render(reaction, { pressed: chosen.size > 0, count: counts?.likes, closed });
    this.#picker.render(this.#reactions.length > 1 ? this.#reactions : [], state);
  }
}
