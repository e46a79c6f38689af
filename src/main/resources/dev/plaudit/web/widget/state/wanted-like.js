/** @import { Edit } from "./choice.js" */
/** @import { Problem } from "../service/service.js" */
import { absolute, chosenAfter, chosenIn, holds, opOf, rivalOf, undoing, withEdit } from "./choice.js";

const SLOW_MS = 2000;
const CLAP_PAUSE_MS = 1000;
/** The pauses between the reads that look for a write which got no answer. */
const RECHECK_SECONDS = [1, 2, 7, 20, 30];
/** An older click is not sent again: the reader may have changed their mind on another device. */
export const CLICK_LIFE_MS = 600_000;

/** @typedef {{unsaved: Edit[], guarded: Edit[], clickedAt: number}} Unfinished What another page needs to go on. */

/**
 * @typedef {object} Surroundings
 * @property {(ops: object[], signal?: AbortSignal) => Promise<(Api.Summary | Problem)[]>} write never rejects
 * @property {() => Promise<Api.Summary | undefined>} read gives nothing for a reader who is nobody yet
 * @property {() => boolean} hasNewerCounts than `saved`
 * @property {(unfinished?: Unfinished) => void} keep
 * @property {() => void} onChange
 * @property {() => void} onSaved The last click is saved.
 * @property {(problem: Problem) => void} onFailed The last click is rolled back.
 * @property {(ms: number) => Promise<unknown>} sleep
 * @property {() => number} now
 */

/**
 * Brings one reader's like of one resource to the state that they last asked for. It knows no page and no network.
 *
 * A click is `unsaved` until it is answered, and one request is out at a time. A request that gets no answer, or whose
 * page is left, may still arrive after a later one. The like is then in doubt for a minute: it is read again and again,
 * and what the reader was last shown is `guarded`, that is, sent again if it has been undone.
 */
export class WantedLike {
  /** @type {Api.Summary | undefined} The newest answer that names this reader. */
  saved;
  /** @type {{edits: Edit[], problem: Problem} | undefined} Until the next click, or until it turns out to be saved. */
  failure;
  /** Whether a click has waited for long enough that the reader should know. */
  isSlow = false;
  /** Ends the pause after a write of claps. */
  hurry = () => {};
  /** @type {Edit[]} */
  #unsaved = [];
  /** @type {Edit[]} */
  #guarded = [];
  /** @type {{edits: Edit[], aborter: AbortController} | undefined} The one that is out. */
  #request;
  /** @type {object | undefined} Stands for the run of rechecks that is under way. */
  #doubt;
  #clickedAt = 0;
  #isSaving = false;
  #isKept = false;
  #world;

  /** @param {Surroundings} world */
  constructor(world) {
    this.#world = world;
  }

  /** What the reader is shown. */
  get chosen() {
    return [...this.#guarded, ...this.#unsaved].reduce(chosenAfter, this.#stored);
  }

  get isUnsaved() {
    return this.#unsaved.length > 0;
  }

  get #stored() {
    return chosenIn(this.saved);
  }

  get #absoluteEdits() {
    return this.#unsaved.map((edit) => absolute(this.#stored, edit));
  }

  /** @param {Edit} edit */
  click(edit) {
    this.#unsaved = withEdit(this.#unsaved, edit, rivalOf([...this.#unsaved, ...this.#guarded], edit));
    this.#clickedAt = this.#world.now();
    this.failure = undefined;
    this.#update();
  }

  /**
   * @param {Api.Summary} summary with this reader's like
   * @param {boolean} [isOfOtherTab] What the reader did there is not to be undone.
   */
  learn(summary, isOfOtherTab) {
    if (summary.version < (this.saved?.version ?? 0)) return;
    this.saved = summary;
    if (isOfOtherTab) this.#guarded = this.#guarded.filter(this.#holds);
    const { failure } = this;
    if (failure?.problem.uncertain && failure.edits.every(this.#holds)) {
      this.failure = undefined;
      failure.edits.forEach(this.#guard);
      this.#world.onSaved();
    }
    this.#update();
  }

  /** The page is going. Whatever is not on its way is sent now, and the rest is left to the page that resumes. */
  leave() {
    const request = this.#request;
    const edits = this.#absoluteEdits;
    if (edits.some((edit) => !request?.edits.includes(edit))) {
      request?.aborter.abort();
      this.#world.write(this.#opsOf(edits));
    }
    this.#unsaved = [];
    this.#guarded = [];
    this.#request = this.#doubt = undefined;
    this.#isKept = false;
  }

  /** @param {Unfinished} unfinished of a page whose requests may still be on their way */
  resume({ unsaved, guarded, clickedAt }) {
    if (this.#isKept) return;
    this.#unsaved = unsaved;
    this.#guarded = guarded;
    this.#clickedAt = clickedAt;
    this.#recheck();
    this.#update();
  }

  /** Follows every change of state. */
  #update() {
    if (!this.#doubt || this.#world.now() - this.#clickedAt > CLICK_LIFE_MS) this.#guarded = [];
    const undone = this.#guarded.filter((edit) => this.saved && !this.#holds(edit) && !rivalOf(this.#unsaved, edit));
    this.#unsaved = [...this.#unsaved, ...undone];
    this.isSlow &&= this.isUnsaved;
    const unfinished = { unsaved: this.#absoluteEdits, guarded: this.#guarded, clickedAt: this.#clickedAt };
    const isUnfinished = this.isUnsaved || this.#guarded.length > 0;
    if (isUnfinished || this.#isKept) this.#world.keep(isUnfinished ? unfinished : undefined);
    this.#isKept = isUnfinished;
    if (this.isUnsaved && !this.#isSaving) this.#saveAll();
    this.#world.onChange();
  }

  async #saveAll() {
    this.#isSaving = true;
    for (let isFirst = true; this.isUnsaved; isFirst = false) {
      const hasClaps = this.#unsaved.some((edit) => edit.upTo);
      const saving = this.#save(!this.saved || (isFirst && this.#world.hasNewerCounts()));
      if (await Promise.race([saving, this.#world.sleep(SLOW_MS).then(() => true)])) {
        this.isSlow = true;
        this.#update();
        await saving;
      }
      if (hasClaps) await new Promise((go) => this.#world.sleep(CLAP_PAUSE_MS).then((this.hurry = () => go(0))));
    }
    this.#isSaving = false;
  }

  /** @param {boolean} mayBeOutdated whether the reader may have more claps than `saved` says */
  async #save(mayBeOutdated) {
    if (mayBeOutdated && this.#unsaved.some((edit) => edit.adds)) {
      const problem = await this.#read();
      if (problem) return this.#finish(this.#unsaved, () => problem);
    }
    const edits = (this.#unsaved = this.#absoluteEdits);
    if (!edits.length) return;
    const ops = this.#opsOf(edits);
    const request = (this.#request = { edits, aborter: new AbortController() });
    const results = await this.#world.write(ops, request.aborter.signal);
    if (request !== this.#request) return;
    for (const result of results) if ("version" in result) this.learn(result);
    const isLost = results.some((result) => "uncertain" in result && result.uncertain);
    if (isLost) this.#recheck();
    const isRead = isLost && edits.some((edit) => this.#unsaved.includes(edit)) && !(await this.#read()) && this.saved;
    if (request !== this.#request) return;
    this.#request = undefined;
    this.#finish(edits, (edit, i) => {
      const result = results[i];
      if ("status" in result) return result.uncertain && isRead && this.#holds(edit) ? this.#settle(edit) : result;
      if (holds(chosenIn(result), edit)) return this.#settle(edit);
      // A plain like that met another reaction is sent again, in full. Any other answer is the service's last word.
      if (ops[i].op !== "like" || !result.reaction) this.#settle(edit, undoing(chosenIn(result), edit));
    });
  }

  /**
   * @param {Edit[]} edits
   * @param {(edit: Edit, i: number) => Problem | void} judge settles an edit, or says why it failed
   */
  #finish(edits, judge) {
    const problems = edits.map(judge);
    // A failure does not matter if a later click has replaced the edit.
    const failed = edits.filter((edit, i) => problems[i] && this.#unsaved.includes(edit));
    const problem = problems[edits.indexOf(failed[0])];
    failed.forEach((edit) => this.#rollBack(edit));
    if (problem) this.failure = { edits: failed.map((edit) => absolute(this.#stored, edit)), problem };
    if (!problems.some(Boolean)) this.#unsaved.filter(this.#holds).forEach((edit) => this.#settle(edit));
    this.#update();
    if (problem) this.#world.onFailed(problem);
    else if (edits.length && !this.isUnsaved) this.#world.onSaved();
  }

  /**
   * @param {Edit} edit
   * @param {Edit} [outcome] what is to stand from now on
   */
  #settle(edit, outcome = edit) {
    this.#unsaved = this.#unsaved.filter((each) => each !== edit);
    this.#guard(outcome);
  }

  /** @param {Edit} edit What stood before is guarded in its place, if that is known. */
  #rollBack(edit) {
    const before = rivalOf(this.#guarded, edit);
    this.#settle(edit, before && before !== edit ? before : undoing(this.#stored, edit));
    if (!this.saved) this.#guarded = [];
  }

  async #recheck() {
    const doubt = (this.#doubt = {});
    for (const seconds of RECHECK_SECONDS) {
      await this.#world.sleep(1000 * seconds);
      // A service that hangs may be holding the request, so only a read that it answers counts.
      while (doubt === this.#doubt && (await this.#read())?.uncertain && this.#isKept) await this.#world.sleep(10_000);
      if (doubt !== this.#doubt) return;
    }
    this.#doubt = undefined;
    this.#update();
  }

  /** @returns {Promise<Problem | void>} */
  #read() {
    return this.#world.read().then(
      (summary) => summary && this.learn(summary),
      (problem) => (this.#update(), problem),
    );
  }

  /** @param {Edit[]} edits */
  #opsOf(edits) {
    return edits.map((edit) => opOf(edit, !this.#stored.size && !this.#request && !this.#doubt));
  }

  /** @param {Edit} edit */
  #holds = (edit) => holds(this.#stored, edit);

  /** @param {Edit} edit */
  #guard = (edit) => void (this.#guarded = [...this.#guarded.filter((each) => !rivalOf([each], edit)), edit]);
}
