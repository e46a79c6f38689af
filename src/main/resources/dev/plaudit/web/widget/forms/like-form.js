/** @import { Edit } from "../state/choice.js" */
/** @import { State } from "../elements/like-button.js" */
import { Picker } from "./picker.js";
import { ReactionButton } from "./reaction-button.js";

/** One toggle, and a picker where the type has several reactions. */
export class LikeForm {
  #button;
  #picker;

  /**
   * @param {HTMLElement} host
   * @param {(edit: Edit) => void} send
   */
  constructor(host, send) {
    this.#button = new ReactionButton(host, "button", (pressed) => send({ op: pressed ? "unlike" : "like" }));
    this.#picker = new Picker(host, "menuitemradio", "m7 10 5 5 5-5", (reaction, checked) => {
      this.#button.element.focus();
      send(checked ? { op: "unlike" } : { op: "like", reaction });
    });
    this.nodes = [this.#button.element, this.#picker.toggle, this.#picker.menu];
  }

  /** @param {State} state */
  render(state) {
    const { rules, chosen, counts, closed } = state;
    const [reaction = rules.reactions[0]] = chosen.keys();
    this.#button.render(reaction, { pressed: chosen.size > 0, count: counts?.likes, closed });
    this.#picker.render(rules.reactions.length > 1 ? rules.reactions : [], state);
  }
}
