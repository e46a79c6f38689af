/** @import { Chosen, Counts, Edit } from "../state/choice.js" */
/** @import { Resource } from "../state/resource.js" */
/** @import { Problem } from "../service/service.js" */
import { ClapForm } from "../forms/clap-form.js";
import { h, hidePopover, showPopover } from "./dom.js";
import { EmojiForm } from "../forms/emoji-form.js";
import { LikeForm } from "../forms/like-form.js";
import { resources } from "../state/resource.js";
import { translate } from "./texts.js";
import { View } from "./view.js";
import { isVotes, VoteForm } from "../forms/vote-form.js";

/**
 * @typedef {object} State What a form draws.
 * @property {Api.Type} rules
 * @property {Chosen} chosen
 * @property {Counts} [counts] unset until known
 * @property {number} base
 * @property {string} [closed] why nothing may be added, in the page's words
 */

/** @typedef {{nodes: Node[], render(state: State): void}} Form */

const MESSAGE_MS = 8000;

/** @type {Record<string, string>} The text for a problem's code. */
const MESSAGES = {
  unauthorized: "sign-in",
  rate_limited: "slow-down",
  locked: "locked",
  blocked: "blocked",
  limit_reached: "too-many",
};

/** @type {Api.Type} Stands in until the type's own are known. */
const PLAIN = {
  reactions: ["like"],
  likers: "public",
  guests: false,
  weights: {},
  perUser: 1,
  maxAmount: 1,
  anyReaction: false,
};

/** @param {Api.Type} rules */
function formOf(rules) {
  if (rules.perUser > 1 || rules.anyReaction) return EmojiForm;
  if (rules.maxAmount > 1 && rules.reactions.length === 1) return ClapForm;
  return isVotes(rules) ? VoteForm : LikeForm;
}

/** `<plaudit-like>`. It draws the form that its type's settings call for, and the messages of all forms. */
export class LikeButton extends View {
  /** @type {Form | undefined} */
  #form;
  #message = h("span", { part: "message", role: "alert", popover: "manual" });
  #messageTimer = 0;
  /** @type {Problem | undefined} What the message is about, if it is about a write. */
  #shownProblem;

  constructor() {
    super();
    this.root.addEventListener("focusin", () => hidePopover(this.#message));
  }

  /** @param {Resource} resource */
  render({ rules = PLAIN, like, summary }) {
    const Form = formOf(rules);
    if (!(this.#form instanceof Form)) {
      const hadFocus = this.root.activeElement;
      this.#form = new Form(this, (/** @type {Edit} */ edit) => this.#click(edit));
      this.root.replaceChildren(...this.#form.nodes, this.#message);
      if (hadFocus) this.root.querySelector("button")?.focus();
    }
    const closed = this.#closedBy && translate(this, this.#closedBy);
    this.#form.render({ rules, chosen: like.chosen, counts: like.counts, base: summary?.base ?? 0, closed });
    if (this.#shownProblem && this.#shownProblem !== like.failure?.problem) hidePopover(this.#message);
  }

  /** @param {Problem} problem */
  showFailure(problem) {
    if (!problem.announced) this.announce(problem, "write");
    if (problem.code === "blocked") resources.forEach((resource) => resource.render());
    if (!problem.handled) this.#showMessage(MESSAGES[problem.code] ?? "failed", problem);
  }

  get #closedBy() {
    if (this.shown?.like.viewer.blocked) return "blocked";
    return this.shown?.summary?.locked ? "locked" : undefined;
  }

  /** @param {Edit} edit */
  #click(edit) {
    hidePopover(this.#message);
    const adds = edit.op === "like" || edit.op === "addReaction";
    if (adds && this.#closedBy) this.#showMessage(this.#closedBy);
    else this.shown?.like.click(edit, this);
  }

  /**
   * @param {string} key
   * @param {Problem} [problem]
   */
  #showMessage(key, problem) {
    this.#shownProblem = problem;
    this.#message.textContent = translate(this, key);
    showPopover(this.#message, this);
    clearTimeout(this.#messageTimer);
    this.#messageTimer = setTimeout(hidePopover, MESSAGE_MS, this.#message);
  }
}
