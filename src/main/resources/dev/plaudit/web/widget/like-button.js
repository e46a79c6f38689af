/** @import { Resource } from "./resource.js" */
/** @import { Problem } from "./service.js" */
import { animate, h, icon, hidePopover, showPopover } from "./dom.js";
import { lookUp } from "./lookup.js";
import { Picker } from "./picker.js";
import { View } from "./view.js";
import { formatCount, translate } from "./texts.js";

const MESSAGE_MS = 8000;

export class LikeButton extends View {
  #face = h("span", { class: "face" });
  #label = h("span", { part: "label" });
  #count = h("span", { part: "count" });
  #button = h("button", { part: "button" }, this.#face, this.#label, " ", this.#count);
  #message = h("span", { part: "message", role: "alert", popover: "manual" });
  #picker = new Picker(this, (reaction) => {
    this.#button.focus();
    this.#setReaction(reaction);
  });
  #messageTimer = 0;

  constructor() {
    super();
    this.root.append(this.#button, this.#picker.toggle, this.#picker.menu, this.#message);
    this.#button.onclick = () => this.#setReaction(this.shown?.reaction === null ? "" : null);
    this.#picker.menu.addEventListener("focusin", () => hidePopover(this.#message));
  }

  /** @param {Resource} resource */
  render({ reaction, count, rules, summary }) {
    const reactions = rules?.reactions ?? ["like"];
    const face = reaction || reactions[0];
    this.#button.ariaPressed = String(reaction !== null);
    // A click whose press and release straddle a live update must find the same node under the pointer.
    if (this.#face.dataset.reaction !== face) this.#face.replaceChildren(icon(face, this));
    this.#face.dataset.reaction = face;
    this.#label.textContent = translate(this, face);
    this.#count.textContent = formatCount(this, count);
    this.#picker.render(reactions, reaction === null ? null : face, summary?.reactions);
  }

  /** @param {string | null} reaction */
  async #setReaction(reaction) {
    const resource = /** @type {Resource} */ (this.shown);
    hidePopover(this.#message);
    if (reaction !== null) animate(this.#face, { scale: [0.4, 1.5, 1], rotate: ["-20deg", "8deg", "0deg"] });
    try {
      const summary = await resource.setReaction(reaction);
      if (summary) this.emit("plaudit-change", summary);
    } catch (error) {
      const problem = /** @type {Problem} */ (error);
      // A write with no answer may still have happened.
      if (problem.temporary) lookUp(resource);
      if (this.report(problem, "write"))
        this.#showMessage({ 401: "sign-in", 429: "slow-down" }[problem.status] ?? "failed");
    }
  }

  /** @param {string} key */
  #showMessage(key) {
    this.#message.textContent = translate(this, key);
    showPopover(this.#message, this);
    clearTimeout(this.#messageTimer);
    this.#messageTimer = setTimeout(hidePopover, MESSAGE_MS, this.#message);
  }
}
