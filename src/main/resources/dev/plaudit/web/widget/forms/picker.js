/** @import { State } from "../elements/like-button.js" */
import { h, itemForKey } from "../elements/dom.js";
import { icon, svgIcon } from "../elements/icons.js";
import { hidePopover, isOpen, showPopover } from "../elements/popover.js";
import { formatCount, nameOf, translate } from "../elements/texts.js";

/** The menu of a type's reactions, and the button that opens it. It is open while it has the focus and is in view. */
export class Picker {
  toggle = h("button", { part: "toggle", "aria-haspopup": "menu", "aria-expanded": "false" });
  menu = h("div", { part: "picker", role: "menu", popover: "manual", tabindex: "-1" });
  #inView = new IntersectionObserver(
    (seen) => seen.at(-1)?.isIntersecting || this.toggle.focus({ preventScroll: true }),
  );
  #host;
  #rules;
  #role;
  #choose;

  /**
   * @param {HTMLElement} host
   * @param {Api.Type} rules
   * @param {string} role of its items
   * @param {string} outline of the toggle's icon
   * @param {(reaction: string, wasChecked: boolean) => void} choose
   */
  constructor(host, rules, role, outline, choose) {
    this.#host = host;
    this.#rules = rules;
    this.#role = role;
    this.#choose = choose;
    this.toggle.append(svgIcon(outline));
    this.toggle.onclick = () => (isOpen(this.menu) ? this.toggle.focus() : this.#open());
    // Safari gives a pressed button no focus, which would close the menu under the pointer.
    this.menu.onmousedown = this.toggle.onmousedown = (event) => event.preventDefault();
    this.menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.menu.contains(/** @type {Node} */ (relatedTarget))) this.#close();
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
    const name = h("small", {}, nameOf(this.#host, value));
    const choice = h("button", attributes, icon(value, this.#host, this.#rules), name, " ", h("b"));
    choice.onclick = () => this.#choose(value, choice.ariaChecked === "true");
    return choice;
  }

  #open() {
    this.toggle.ariaExpanded = "true";
    showPopover(this.menu, this.#host);
    (this.#choices.find((choice) => choice.ariaChecked === "true") ?? this.#choices[0]).focus();
    this.#inView.observe(this.toggle);
    // Ahead of the page's own listeners, one of which may close a dialog on Escape.
    addEventListener("keydown", this.#moveFocus, true);
  }

  #close() {
    this.toggle.ariaExpanded = "false";
    hidePopover(this.menu);
    this.#inView.disconnect();
    removeEventListener("keydown", this.#moveFocus, true);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus = (event) => {
    if (!isOpen(this.menu)) return this.#close();
    const from = this.#choices.find((choice) => choice.matches(":focus")) ?? this.#choices[0];
    const to = ["Escape", "Tab"].includes(event.key) ? this.toggle : itemForKey(event.key, this.#choices, from);
    to?.focus();
    // Tab goes on from the toggle, to what follows the element.
    if (!to || (event.key === "Tab" && !event.shiftKey)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
}
