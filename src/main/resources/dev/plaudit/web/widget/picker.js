import { svgIcon, h, icon, hidePopover, showPopover } from "./dom.js";
import { formatCount, translate } from "./texts.js";

/** The menu of a type's reactions, and the button that opens it. It is open for as long as it has the focus. */
export class Picker {
  toggle = h("button", { part: "toggle", "aria-haspopup": "menu", "aria-expanded": "false" }, svgIcon("m7 10 5 5 5-5"));
  menu = h("div", { part: "picker", role: "menu", popover: "manual" });
  #host;
  #choose;

  /**
   * @param {HTMLElement} host
   * @param {(reaction: string | null) => void} choose told null when the present reaction is chosen again
   */
  constructor(host, choose) {
    this.#host = host;
    this.#choose = choose;
    this.toggle.onclick = () => (this.menu.matches(":popover-open") ? this.toggle.focus() : this.#open());
    this.menu.onkeydown = (event) => this.#moveFocus(event);
    // Safari gives a pressed button no focus, which would close the menu under the pointer.
    this.menu.onmousedown = this.toggle.onmousedown = (event) => event.preventDefault();
    this.menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.menu.contains(/** @type {Node} */ (relatedTarget))) return;
      this.toggle.ariaExpanded = "false";
      hidePopover(this.menu);
    });
  }

  get #choices() {
    return /** @type {HTMLElement[]} */ ([...this.menu.children]);
  }

  /**
   * @param {string[]} reactions
   * @param {string | null} chosen
   * @param {Record<string, number>} counts
   */
  render(reactions, chosen, counts = {}) {
    this.toggle.hidden = reactions.length < 2;
    this.toggle.ariaLabel = this.menu.ariaLabel = translate(this.#host, "pick");
    if (String(this.#choices.map((choice) => choice.id)) !== String(reactions)) {
      this.menu.replaceChildren(...reactions.map((reaction) => this.#choice(reaction)));
    }
    for (const choice of this.#choices) {
      choice.children[2].textContent = formatCount(this.#host, counts[choice.id]);
      choice.ariaChecked = String(choice.id === chosen);
    }
  }

  /** @param {string} id */
  #choice(id) {
    const attributes = { id, part: "reaction", role: "menuitemradio", tabindex: "-1" };
    const choice = h(
      "button",
      attributes,
      icon(id, this.#host),
      h("small", {}, translate(this.#host, id)),
      " ",
      h("b"),
    );
    choice.onclick = () => this.#choose(choice.ariaChecked === "true" ? null : id);
    return choice;
  }

  #open() {
    this.toggle.ariaExpanded = "true";
    showPopover(this.menu, this.#host);
    (this.#choices.find((choice) => choice.ariaChecked === "true") ?? this.#choices[0]).focus();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const choices = this.#choices;
    const at = choices.indexOf(/** @type {HTMLElement} */ (event.target));
    const [next, previous] = [choices[at + 1] ?? choices[0], choices.at(at - 1)];
    const target = {
      ArrowRight: next,
      ArrowDown: next,
      ArrowLeft: previous,
      ArrowUp: previous,
      Home: choices[0],
      End: choices.at(-1),
      Escape: this.toggle,
    }[event.key];
    if (!target) return;
    event.preventDefault();
    target.focus();
  }
}
