/** @import { LikeButton, State } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { bare } from "../elements/emoji.js";
import { formatCount } from "../elements/texts.js";
import { Picker } from "./picker.js";
import { ReactionButton } from "./reaction-button.js";

/** Offered by a type that takes any reaction and lists none. */
const COMMON = ["👍", "❤", "😂", "🎉", "👀", "🙏"];
const PLUS = "M12 6v12M6 12h12";

/** A toggle for each reaction that somebody has chosen, and a picker to add one. */
export class EmojiForm {
  /** @type {Map<string, ReactionButton>} In the order that they appeared. */
  #chips = new Map();
  #base = h("span", { part: "base" });
  #picker;
  #host;
  #rules;

  /**
   * @param {LikeButton} host
   * @param {Api.Type} rules
   */
  constructor(host, rules) {
    this.#host = host;
    this.#rules = rules;
    this.#picker = new Picker(host, rules, "menuitemcheckbox", PLUS, (reaction, checked) => {
      this.#picker.toggle.focus();
      this.#toggle(reaction, checked);
    });
    this.nodes = [this.#base, this.#picker.toggle, this.#picker.menu];
  }

  /** @param {State} state */
  render(state) {
    const { chosen, counts, base, closed, isHeld } = state;
    const offered = this.#offered;
    const candidates = new Set([...this.#chips.keys(), ...(counts?.users.keys() ?? []), ...chosen.keys()]);
    for (const reaction of candidates) {
      const [count, pressed] = [counts && (counts.users.get(reaction) ?? 0), chosen.has(reaction)];
      const isShown = pressed || (isHeld ? this.#chips.has(reaction) : count);
      if (isShown) this.#chip(reaction).render(reaction, { pressed, count, closed });
      else this.#remove(reaction);
    }
    this.#base.textContent = base ? `+${formatCount(this.#host, base)}` : "";
    this.#picker.render(offered, state);
  }

  /** Each in the spelling that the service answers with. */
  get #offered() {
    const { reactions, anyReaction } = this.#rules;
    if (!anyReaction) return reactions;
    const named = this.#host.getAttribute("reactions")?.match(/\S+/g) ?? (reactions.length > 1 ? reactions : COMMON);
    return named.map((name) => reactions.find((listed) => bare(listed) === bare(name)) ?? bare(name));
  }

  /**
   * @param {string} reaction
   * @param {boolean} pressed
   */
  #toggle(reaction, pressed) {
    this.#host.send({ reaction, amount: pressed ? 0 : 1, beside: this.#rules.perUser > 1 });
  }

  /** @param {string} reaction */
  #chip(reaction) {
    let chip = this.#chips.get(reaction);
    if (!chip) {
      chip = new ReactionButton(this.#host, this.#rules, "button chip", (pressed) => this.#toggle(reaction, pressed));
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
