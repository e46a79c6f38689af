/** @import { View } from "../elements/view.js" */
/** @import { Problem } from "../service/service.js" */
import { lookUp } from "../service/lookup.js";
import { api, knownTypes } from "../service/service.js";
import { syncSubscriptions } from "../service/socket.js";
import { NOBODY, viewer } from "../service/viewer.js";
import { chosenIn, countedIn } from "./choice.js";
import { OwnLike, unfinishedLikes } from "./own-like.js";
import { unfinishedOf } from "./unfinished.js";

/** @type {Map<string, Resource>} Those that some element shows or that are being saved, oldest first. */
export const resources = new Map();

/** @param {Api.Ref} ref */
export const keyOf = ({ type, id }) => `${type}/${id}`;
/** @param {Api.Ref} ref */
export const refOf = ({ type, id }) => ({ type, id });

// Live counts name no user, so this is how the viewer's other tabs learn of a click.
const otherTabs = new BroadcastChannel(api);
otherTabs.onmessage = ({ data }) => resources.get(keyOf(data))?.update(data, data.user, true);

/** @param {Api.Ref} ref */
export function resourceOf(ref) {
  let resource = resources.get(keyOf(ref));
  if (!resource) {
    resources.set(keyOf(ref), (resource = new Resource(ref)));
    lookUp(resource);
  }
  return resource;
}

/** Takes over the reader's clicks that another page has not finished, whether or not this one shows them. */
export function resumeUnfinished() {
  for (const entry of unfinishedOf(viewer)) {
    const resource = resourceOf(entry);
    resource.like.wanted.resume(entry);
    resource.release();
  }
}

/** What all elements that show one resource share: its newest counts, and the reader's like. */
export class Resource {
  /** @type {Set<View>} */
  views = new Set();
  /** @type {Api.Summary | undefined} */
  summary;
  /** Whether the last lookup worked. */
  readable = false;
  /** @type {Problem | undefined} Why it did not. */
  problem;
  /** @type {OwnLike} */
  like = new OwnLike(this, viewer);
  #releaseTimer = 0;

  /** @param {Api.Ref} ref */
  constructor({ type, id }) {
    this.type = type;
    this.id = id;
  }

  get rules() {
    return knownTypes.get(this.type);
  }

  /**
   * Lookups, writes and the socket race, so the version decides.
   * @param {Api.Summary} summary
   * @param {string} [user] whose like the summary describes
   * @param {boolean} [isOfOtherTab]
   */
  update(summary, user, isOfOtherTab) {
    if (summary.version >= (this.summary?.version ?? 0)) this.summary = summary;
    if (user && user === this.like.viewer.user) this.like.wanted.learn(summary, isOfOtherTab);
    this.render();
  }

  /** @param {Api.Summary} summary If it cannot include the reader's like, they have changed that on another device. */
  updateLive(summary) {
    const own = chosenIn(this.like.wanted.saved);
    this.update(summary);
    if (summary === this.summary && !this.like.wanted.isUnsaved && countedIn(summary, own).size < own.size)
      lookUp(this);
  }

  /** @param {object} receipt of a click that is saved */
  publish(receipt) {
    otherTabs.postMessage(receipt);
    if (this.problem) lookUp(this);
  }

  /** An earlier reader's clicks are still sent, as theirs. Those that made a guest become the guest's. */
  followViewer() {
    if (this.like.viewer === NOBODY && viewer.isGuest) this.like.viewer = viewer;
    if (this.like.viewer !== viewer) this.like = new OwnLike(this, viewer);
    this.render();
  }

  render() {
    this.views.forEach((view) => view.render(this));
  }

  /** Forgets it once no element shows it. It stays while it saves, for an element that is drawn in place of the last. */
  release(afterMs = 0) {
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = setTimeout(() => {
      if (this.views.size) return;
      if (unfinishedLikes.has(this.like)) return this.release(1000);
      resources.delete(keyOf(this));
      syncSubscriptions();
    }, afterMs);
  }
}
