/** @import { Edit } from "./choice.js" */
/** @import { LikeButton } from "../elements/like-button.js" */
/** @import { Resource } from "./resource.js" */
import { sleep } from "../service/batches.js";
import { changesNothing, chosenAfter, chosenIn, countsAfter, overrides, withEdit } from "./choice.js";
import { retryNow } from "../service/retry.js";
import { Problem } from "../service/service.js";
import { viewerOf } from "../service/viewer.js";
import { callRenewing, write } from "../service/writes.js";

const CLAP_PAUSE_MS = 1000;
/** A write that got no answer may land later, so it is looked for after these many seconds. */
const REREAD_SECONDS = [1, 3, 10, 30];

/**
 * One reader's like of one resource. A click joins `waiting`, goes from there to `sent`, and ends in `saved` or in
 * `failure`. One write is out at a time, so the last state asked for is the last one written.
 */
export class OwnLike {
  /** @type {Api.Summary | undefined} The newest answer that names this reader. Unset until there is one. */
  #saved;
  /** @type {Edit[]} */
  #sent = [];
  /** @type {Edit[]} */
  #waiting = [];
  /** @type {{edits: Edit[], problem: Problem} | undefined} Until the next click, or until it turns out to be saved. */
  failure;
  /** Whether the loop that sends is running. */
  busy = false;
  /** @type {Api.Summary | undefined} Counts that agree with `saved`. A live one may or may not hold what was sent. */
  #countsBeforeClick;
  /** @type {LikeButton | undefined} */
  #clicked;
  #resource;

  /**
   * @param {Resource} resource
   * @param {Api.Viewer} viewer
   */
  constructor(resource, viewer) {
    this.#resource = resource;
    this.viewer = viewer;
  }

  get chosen() {
    return chosenAfter(chosenIn(this.#saved), this.#unanswered, this.#resource.rules);
  }

  get counts() {
    const summary = this.#unanswered.length ? this.#countsBeforeClick : this.#resource.summary;
    return summary && countsAfter(summary, chosenIn(this.#saved), this.chosen, this.#resource.rules);
  }

  get #unanswered() {
    return [...this.#sent, ...this.#waiting];
  }

  /** The one that was clicked, or the one that the page has drawn in its place. */
  get #button() {
    const clicked = /** @type {LikeButton} */ (this.#clicked);
    const buttons = [...this.#resource.views].filter((view) => view.localName === clicked.localName);
    return buttons.includes(clicked) ? clicked : /** @type {LikeButton} */ (buttons[0] ?? clicked);
  }

  /** @param {Api.Summary} summary with this reader's like */
  learn(summary) {
    if (summary.version < (this.#saved?.version ?? 0)) return;
    this.#saved = this.#countsBeforeClick = summary;
    if (this.failure?.problem.uncertain && this.#holds(this.failure.edits)) {
      this.failure = undefined;
      this.#button.emit("plaudit-change", summary);
    }
  }

  /**
   * @param {Edit} edit
   * @param {LikeButton} button
   */
  click(edit, button) {
    if (!this.#unanswered.length) this.#countsBeforeClick = this.#resource.summary;
    this.#waiting = withEdit(this.#waiting, edit);
    this.#clicked = button;
    this.failure = undefined;
    this.#resource.render();
    if (!this.busy) this.#sendAll();
  }

  /** @param {boolean} isLeaving A page that is only hidden still waits for the write that is out. */
  sendNow(isLeaving) {
    if (this.#waiting.length && this.viewer.user && (isLeaving || !this.#sent.length)) this.#send(false);
  }

  async #sendAll() {
    this.busy = true;
    for (let isFirst = true; this.#waiting.length; isFirst = false) {
      const claps = this.#hasClaps;
      await this.#send(isFirst && this.#resource.summary?.version !== this.#saved?.version);
      if (claps) await sleep(CLAP_PAUSE_MS);
    }
    this.busy = false;
  }

  get #hasClaps() {
    return this.#waiting.some((edit) => edit.more);
  }

  /** @param {boolean} mayBeOutdated whether the reader may have clapped elsewhere since `saved` */
  async #send(mayBeOutdated) {
    /** @type {Edit[]} */
    let edits = [];
    try {
      // An amount is absolute, so claps cannot go out until the reader's earlier ones are known.
      const mayRead = viewerOf(this.#resource.rules, this.viewer).user;
      if (this.#hasClaps && mayRead && (!this.#saved || mayBeOutdated)) await this.#read();
      edits = this.#takeWaiting();
      if (!edits.length) return;
      await this.#write(edits);
      this.#settle(edits, true);
      if (!this.#unanswered.length) this.#button.emit("plaudit-change", { ...this.#saved });
    } catch (problem) {
      this.#fail(edits.length ? edits : this.#takeWaiting(), /** @type {Problem} */ (problem));
    }
  }

  /**
   * @param {Edit[]} edits
   * @param {Problem} problem
   */
  #fail(edits, problem) {
    if (problem.code === "blocked") this.viewer.blocked = true;
    if (problem.uncertain) REREAD_SECONDS.forEach((seconds) => setTimeout(retryNow, 1000 * seconds));
    const matters = !overrides(this.#waiting, edits);
    if (matters) this.failure = { edits, problem };
    this.#settle(edits, false);
    if (matters) this.#button.showFailure(problem);
  }

  /** @param {Problem} problem */
  #askForToken = (problem) => this.#button.report(problem, "write");

  #takeWaiting() {
    const { chosen } = this;
    const edits = this.#waiting.map(({ more, ...edit }) =>
      more ? { ...edit, amount: chosen.get(edit.reaction ?? "") } : edit,
    );
    this.#waiting = [];
    this.#sent.push(...edits);
    return edits;
  }

  /** @param {Edit[]} edits */
  async #write(edits) {
    try {
      const results = await write(this.#resource, this, edits, this.#askForToken);
      results.forEach((result) => "error" in result || this.#accept(result));
      const refused = results.find((result) => "error" in result);
      if (refused) throw new Problem(refused.error);
    } catch (problem) {
      if (!(await this.#wereSavedAfterAll(edits, /** @type {Problem} */ (problem)))) throw problem;
    }
  }

  /**
   * @param {Edit[]} edits
   * @param {Problem} problem of their write
   */
  async #wereSavedAfterAll(edits, problem) {
    if (!problem.uncertain || !this.viewer.user) return false;
    return this.#read().then(
      () => this.#holds(edits),
      () => false,
    );
  }

  async #read() {
    const { type, id } = this.#resource;
    const { user } = this.viewer;
    const { items } = await callRenewing(
      this.viewer,
      "lookup",
      { resources: [{ type, id }], viewer: user },
      this.#askForToken,
    );
    this.#accept({ ...items[0], user });
  }

  /** @param {Api.Receipt} receipt */
  #accept(receipt) {
    this.learn(receipt);
    this.#resource.publish(receipt);
  }

  /**
   * @param {Edit[]} edits
   * @param {boolean} wereSaved
   */
  #settle(edits, wereSaved) {
    this.#sent = this.#sent.filter((edit) => !edits.includes(edit));
    if (wereSaved && !this.#sent.length && this.#holds(this.#waiting)) this.#waiting = [];
    this.#resource.render();
  }

  /** @param {Edit[]} edits */
  #holds(edits) {
    return changesNothing(chosenIn(this.#saved), edits, this.#resource.rules);
  }
}
