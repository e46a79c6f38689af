/** @import { Edit } from "../state/choice.js" */
/** @import { State } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { Picker } from "./picker.js";
import { ReactionButton } from "./reaction-button.js";
import { formatCount } from "../elements/texts.js";

/** Offered by a type that takes any reaction and lists none. */
const COMMON = ["👍", "❤", "😂", "🎉", "👀", "🙏"];
const PLUS = "M12 6v12M6 12h12";

/** A toggle for each reaction that somebody has chosen, and a picker to add one. */
export class EmojiForm {
  /** @type {Map<string, ReactionButton>} In the order that they appeared, so that none moves under the pointer. */
  #chips = new Map();
  #base = h("span", { part: "base" });
  #allowsOnlyOne = false;
  #picker;
  #host;
  #toggle;

  /**
   * @param {HTMLElement} host
   * @param {(edit: Edit) => void} send
   */
  constructor(host, send) {
    this.#host = host;
    /** @type {(reaction: string, pressed: boolean) => void} */
    this.#toggle = (reaction, pressed) => {
      if (this.#allowsOnlyOne) send(pressed ? { op: "unlike" } : { op: "like", reaction });
      else send({ op: pressed ? "removeReaction" : "addReaction", reaction });
    };
    this.#picker = new Picker(host, "menuitemcheckbox", PLUS, (reaction, checked) => {
      this.#picker.toggle.focus();
      this.#toggle(reaction, checked);
    });
    this.nodes = [this.#base, this.#picker.toggle, this.#picker.menu];
  }

  /** @param {State} state */
  render(state) {
    const { rules, chosen, counts, base, closed } = state;
    this.#allowsOnlyOne = rules.perUser === 1;
    const offered = this.#offered(rules);
    const candidates = new Set([...this.#chips.keys(), ...offered, ...(counts?.users.keys() ?? []), ...chosen.keys()]);
    for (const reaction of candidates) {
      const [count, pressed] = [counts?.users.get(reaction), chosen.has(reaction)];
      if (count || pressed) this.#chip(reaction).render(reaction, { pressed, count, closed });
      else this.#remove(reaction);
    }
    this.#base.textContent = base ? `+${formatCount(this.#host, base)}` : "";
    this.#picker.render(offered, state);
  }

  /** @param {Api.Type} rules Each in the spelling that the service answers with. */
  #offered({ reactions, anyReaction }) {
    if (!anyReaction) return reactions;
    const named = this.#host.getAttribute("reactions")?.match(/\S+/g) ?? (reactions.length > 1 ? reactions : COMMON);
    const bare = (/** @type {string} */ name) => name.replaceAll("\ufe0f", "");
    return named.map((name) => reactions.find((listed) => bare(listed) === bare(name)) ?? bare(name));
  }

  /** @param {string} reaction */
  #chip(reaction) {
    let chip = this.#chips.get(reaction);
    if (!chip) {
      chip = new ReactionButton(this.#host, "button chip", (pressed) => this.#toggle(reaction, pressed));
      this.#chips.set(reaction, chip);
      this.#base.before(chip.element);
    }
    return chip;
  }

  /** @param {string} reaction */
  #remove(reaction) {
    const chip = this.#chips.get(reaction)?.element;
    if (chip?.matches(":focus")) this.#picker.toggle.focus();
    chip?.remove();
    this.#chips.delete(reaction);
  }
}
