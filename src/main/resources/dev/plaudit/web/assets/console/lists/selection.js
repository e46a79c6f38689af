import { button, h, plural } from "../../dom.js";
import { askForAll, BULK_ACTIONS } from "../actions/bulk.js";

/** The users who are ticked in one list, and the bar that acts on them all. */
export class Selection {
  /** @type {Set<string>} */
  users = new Set();
  #count = h("b", { role: "status" });
  #needingUsers = [
    button("Untick all", () => this.set([...this.users], false)),
    ...Object.keys(BULK_ACTIONS).map((label) =>
      button(
        `${label}…`,
        () => this.users.size && askForAll(label, [...this.users], (user) => this.set([user], false)),
      ),
    ),
  ];
  #list;

  /**
   * @param {HTMLElement} list
   * @param {HTMLElement} tickAll
   */
  constructor(list, tickAll) {
    this.#list = list;
    this.bar = h("div", { class: "bar-of-ticks", role: "group", "aria-label": "Ticked users" }, tickAll);
    this.bar.append(...this.#needingUsers, this.#count);
    list.addEventListener("change", (event) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (event.target);
      this.set([value], checked);
    });
    this.set([], false);
  }

  /** @param {string | null} user A row with none gets a gap in its place. */
  checkbox(user) {
    if (user === null) return h("span", { class: "tick" });
    const attributes = { type: "checkbox", class: "tick", value: user, "aria-label": `Tick ${user}` };
    return Object.assign(h("input", attributes), { checked: this.users.has(user) });
  }

  tickShown() {
    this.set(
      [...this.#list.querySelectorAll("input")].map(({ value }) => value),
      true,
    );
  }

  /**
   * @param {string[]} users
   * @param {boolean} isTicked
   */
  set(users, isTicked) {
    users.forEach((user) => this.users[isTicked ? "add" : "delete"](user));
    for (const box of this.#list.querySelectorAll("input")) box.checked = this.users.has(box.value);
    // Not `disabled`, which would drop the focus when the dialog that one of them opened closes.
    for (const each of this.#needingUsers) each.ariaDisabled = String(!this.users.size);
    this.#count.textContent = this.users.size ? `${plural(this.users.size, "user")} ticked` : "";
  }
}
