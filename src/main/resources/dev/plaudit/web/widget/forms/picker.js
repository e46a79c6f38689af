/** @import { State } from "../elements/like-button.js" */
import { svgIcon, h, icon, hidePopover, isRightToLeft, showPopover } from "../elements/dom.js";
import { formatCount, translate } from "../elements/texts.js";

/** The menu of a type's reactions, and the button that opens it. It is open for as long as it has the focus. */
export class Picker {
  toggle = h("button", { part: "toggle", "aria-haspopup": "menu", "aria-expanded": "false" });
  menu = h("div", { part: "picker", role: "menu", popover: "manual", tabindex: "-1" });
  #host;
  #role;
  #choose;

  /**
   * @param {HTMLElement} host
   * @param {string} role of its items
   * @param {string} outline of the toggle's icon
   * @param {(reaction: string, wasChecked: boolean) => void} choose
   */
  constructor(host, role, outline, choose) {
    this.#host = host;
    this.#role = role;
    this.#choose = choose;
    this.toggle.append(svgIcon(outline));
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
    return /** @type {HTMLButtonElement[]} */ ([...this.menu.children]);
  }

  /**
   * @param {string[]} reactions With none it is hidden.
   * @param {State} state
   */
  render(reactions, { chosen, counts, closed }) {
    this.toggle.hidden = !reactions.length;
    this.toggle.ariaLabel = this.menu.ariaLabel = translate(this.#host, "pick");
    if (String(this.#choices.map((choice) => choice.value)) !== String(reactions)) {
      this.menu.replaceChildren(...reactions.map((reaction) => this.#choice(reaction)));
    }
    for (const choice of this.#choices) {
      choice.children[2].textContent = formatCount(this.#host, counts?.users.get(choice.value) || NaN);
      choice.ariaChecked = String(chosen.has(choice.value));
      choice.ariaDisabled = closed && !chosen.has(choice.value) ? "true" : null;
    }
  }

  /** @param {string} value */
  #choice(value) {
    const attributes = { value, part: "reaction", role: this.#role, tabindex: "-1" };
    const choice = h(
      "button",
      attributes,
      icon(value, this.#host),
      h("small", {}, translate(this.#host, value)),
      " ",
      h("b"),
    );
    choice.onclick = () => this.#choose(value, choice.ariaChecked === "true");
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
    const at = choices.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const [next, previous] = [choices[at + 1] ?? choices[0], choices.at(at - 1)];
    const [right, left] = isRightToLeft(this.menu) ? [previous, next] : [next, previous];
    const target = {
      ArrowRight: right,
      ArrowDown: next,
      ArrowLeft: left,
      ArrowUp: previous,
      Home: choices[0],
      End: choices.at(-1),
      Escape: this.toggle,
      Tab: this.toggle,
    }[event.key];
    if (!target) return;
    // Tab goes on from the toggle, to what follows the element.
    if (event.key !== "Tab" || event.shiftKey) event.preventDefault();
    target.focus();
  }
}
