/** @import { Problem } from "./service.js" */
import { api, typeOf } from "./service.js";
import { callAs, likerOf, viewer } from "./viewer.js";

/** @typedef {{render(resource: Resource): void, report(problem: Problem): unknown}} Observer */

/** @type {Map<string, Resource>} Those that some element shows, oldest first. */
export const resources = new Map();

/** @param {Api.Ref} ref */
export const keyOf = ({ type, id }) => `${type}/${encodeURIComponent(id)}`;
/** @param {Api.Ref} ref */
export const refOf = ({ type, id }) => ({ type, id });

// Live counts name no user, so this is how the viewer's other tabs learn of a click.
const otherTabs = new BroadcastChannel(api);
otherTabs.onmessage = ({ data }) => resources.get(keyOf(data))?.update(data, data.user);

/** One resource's last known state, with the viewer's unconfirmed click applied on top. */
export class Resource {
  /** @type {Set<Observer>} */
  views = new Set();
  /** @type {Api.Type | undefined} */
  rules;
  /** @type {Api.Summary | undefined} */
  summary;
  /** Whether the last lookup worked. */
  readable = false;
  /** @type {Api.Summary | undefined} The newest summary that has the viewer's own like. */
  #own;
  /** @type {{reaction: string | null, others: number} | undefined} Set until the last click is answered. */
  #intent;

  /** @param {Api.Ref} ref */
  constructor({ type, id }) {
    this.type = type;
    this.id = id;
  }

  get reaction() {
    return this.#intent ? this.#intent.reaction : (this.#own?.reaction ?? null);
  }

  /**
   * With `base`, and NaN until known. Live counts are ignored during a write: one that includes it would count the
   * viewer twice.
   */
  get count() {
    if (this.#intent) return this.#intent.others + Number(this.reaction !== null);
    return this.summary ? this.summary.count + (this.summary.base ?? 0) : NaN;
  }

  /**
   * Lookups, writes and the socket race, so the version decides.
   * @param {Api.Summary} summary
   * @param {string} [user] whose like the summary describes
   */
  update(summary, user) {
    if (summary.version >= (this.summary?.version ?? 0)) this.summary = summary;
    if (user && user === viewer.user && summary.version >= (this.#own?.version ?? 0)) this.#own = summary;
    this.render();
  }

  forgetViewer() {
    this.#own = this.#intent = undefined;
    this.render();
  }

  render() {
    this.views.forEach((view) => view.render(this));
  }

  /**
   * One write is in flight at a time, so the last state asked for is the last one written.
   * @param {string | null} reaction null unlikes, and "" is the type's first
   * @returns {Promise<Api.Summary | undefined>} nothing, if a call that is still running will send this change
   */
  async setReaction(reaction) {
    const writeInFlight = this.#intent;
    const intent = (this.#intent ??= { reaction, others: this.count - Number(this.reaction !== null) });
    intent.reaction = reaction;
    this.render();
    if (writeInFlight) return;
    let outcome;
    do {
      reaction = intent.reaction;
      outcome = await this.#write(reaction).catch((problem) => problem);
    } while (this.#intent === intent && reaction !== intent.reaction);
    if (this.#intent === intent) this.#intent = undefined;
    this.render();
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  /** @param {string | null} reaction */
  async #write(reaction) {
    const type = await typeOf(this.type);
    const liker = await likerOf(type);
    const path = `resources/${keyOf(this)}/likes/${encodeURIComponent(liker.user)}`;
    const summary = await (reaction === null
      ? callAs(liker, "DELETE", path)
      : callAs(liker, "PUT", path, { reaction: reaction || type.reactions[0] }));
    this.update(summary, liker.user);
    otherTabs.postMessage(summary);
    return summary;
  }
}
