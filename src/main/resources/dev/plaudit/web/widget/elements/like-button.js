/** @import { Chosen, Counts, Edit } from "../state/choice.js" */
/** @import { OwnLike } from "../state/own-like.js" */
/** @import { Resource } from "../state/resource.js" */
/** @import { Problem } from "../service/service.js" */
import { ClapForm } from "../forms/clap-form.js";
import { EmojiForm } from "../forms/emoji-form.js";
import { LikeForm } from "../forms/like-form.js";
import { StarForm } from "../forms/star-form.js";
import { VoteForm } from "../forms/vote-form.js";
import { guest } from "../service/guest.js";
import { resources, resumeUnfinished } from "../state/resource.js";
import { h } from "./dom.js";
import { isVotes } from "./icons.js";
import { hidePopover, showPopover } from "./popover.js";
import { keyOfProblem, translate } from "./texts.js";
import { View } from "./view.js";

/**
 * @typedef {object} State What a form draws.
 * @property {Chosen} chosen
 * @property {Counts} [counts] unset until known
 * @property {number} base
 * @property {string} [closed] why nothing may be added, in the page's words
 * @property {boolean} isHeld whether a pointer is on it, so that no control may come or go
 */

/** @typedef {{nodes: Node[], render(state: State): void}} Form */

const MESSAGE_MS = 8000;
/** A finger leaves the screen between its taps. */
const TOUCH_HOLD_MS = 1500;

/** @param {Api.Type} rules */
function formOf(rules) {
  if (rules.rating) return StarForm;
  if (rules.perUser > 1 || rules.anyReaction) return EmojiForm;
  if (rules.maxAmount > 1 && rules.reactions.length === 1) return ClapForm;
  return isVotes(rules) ? VoteForm : LikeForm;
}

/** `<plaudit-like>`. It draws the form that its type's settings call for, and the messages of all forms. */
export class LikeButton extends View {
  /** This browser's guest or null, for a site that merges them into an account. */
  static get guest() {
    return guest && { ...guest };
  }

  /** @type {Form | undefined} */
  #form;
  /** @type {Api.Type | undefined} Those that the form was made for. */
  #rules;
  #message = h("span", { part: "message", role: "alert", popover: "manual" });
  #messageTimer = 0;
  /** @type {(() => unknown) | undefined} Whether the message is still true. */
  #messageStands;
  #isHeld = false;
  #holdTimer = 0;

  constructor() {
    super();
    this.root.addEventListener("focusin", () => hidePopover(this.#message));
    this.addEventListener("pointerenter", () => this.#hold(true));
    this.addEventListener("pointerleave", ({ pointerType }) => {
      this.#holdTimer = setTimeout(() => this.#hold(false), pointerType === "mouse" ? 0 : TOUCH_HOLD_MS);
    });
  }

  /** @param {Resource} resource */
  render({ rules, like, summary, problem }) {
    if (rules !== this.#rules) this.#replaceForm(rules);
    if (!rules) return;
    const { chosen, isSlow } = like.wanted;
    const closedBy = like.viewer.blocked
      ? "blocked"
      : summary?.locked
        ? "locked"
        : problem?.reason && keyOfProblem(problem);
    const closed = closedBy && translate(this, closedBy);
    this.#form?.render({ chosen, counts: like.counts(rules), base: summary?.base ?? 0, closed, isHeld: this.#isHeld });
    if (this.#messageStands?.() === false) hidePopover(this.#message);
    if (isSlow && !this.hasAttribute("saving")) this.say("saving", () => !!this.shown?.like.wanted.isSlow);
    this.toggleAttribute("saving", isSlow);
  }

  /** @param {Edit} edit What a form's control asks for. */
  send(edit) {
    hidePopover(this.#message);
    // Only a lock is known to be current. Any other refusal may have ended, so the service is asked.
    if (edit.amount && this.shown?.summary?.locked) return this.say("locked");
    resumeUnfinished();
    this.shown?.like.click({ ...edit, isDefault: edit.reaction === this.#rules?.reactions[0] }, this);
  }

  /**
   * @param {string} key of the text
   * @param {() => boolean} [stands] takes it away early
   */
  say(key, stands) {
    this.#messageStands = stands;
    this.#message.textContent = translate(this, key);
    showPopover(this.#message, this);
    clearTimeout(this.#messageTimer);
    this.#messageTimer = setTimeout(hidePopover, MESSAGE_MS, this.#message);
  }

  /**
   * @param {Problem} problem
   * @param {OwnLike} like
   * @param {Resource} resource
   */
  showFailure(problem, like, resource) {
    if (!problem.announced) this.announce(problem, "write", resource);
    if (problem.code === "blocked") dimForAWhile(like.viewer);
    if (problem.handled || resource !== this.shown) return;
    this.say(keyOfProblem(problem), () => problem === this.shown?.like.wanted.failure?.problem);
  }

  /** @param {Api.Type} [rules] Nothing is drawn until they are known. */
  #replaceForm(rules) {
    const hadFocus = this.root.activeElement;
    this.#rules = rules;
    this.#form = rules && new (formOf(rules))(this, rules);
    this.root.replaceChildren(...(this.#form?.nodes ?? []), this.#message);
    if (hadFocus) this.root.querySelector("button")?.focus();
  }

  /**
   * While a pointer is on the element, no button shrinks and no number between controls grows, so that none slides
   * under it. The style sheet reads the widths from `--held`.
   * @param {boolean} isHeld
   */
  #hold(isHeld) {
    clearTimeout(this.#holdTimer);
    this.#isHeld = isHeld;
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[part]"))) {
      const { width } = part.getBoundingClientRect();
      part.style.setProperty("--held", isHeld && width ? `${width}px` : "auto");
    }
    if (this.shown) this.render(this.shown);
  }
}

/** @param {Api.Viewer} viewer Nothing tells a page that a block is lifted, so it shows only as long as its message. */
function dimForAWhile(viewer) {
  /** @param {boolean} blocked */
  const show = (blocked) => {
    viewer.blocked = blocked;
    resources.forEach((resource) => resource.render());
  };
  show(true);
  setTimeout(show, MESSAGE_MS, false);
}
