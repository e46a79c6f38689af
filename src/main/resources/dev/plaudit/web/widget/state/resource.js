/** @import { View } from "../elements/view.js" */
import { OwnLike } from "./own-like.js";
import { api, knownTypes } from "../service/service.js";
import { NOBODY, viewer } from "../service/viewer.js";

/** @type {Map<string, Resource>} Those that some element shows, oldest first. */
export const resources = new Map();

/** @param {Api.Ref} ref */
export const keyOf = ({ type, id }) => `${type}/${id}`;
/** @param {Api.Ref} ref */
export const refOf = ({ type, id }) => ({ type, id });

// Live counts name no user, so this is how the viewer's other tabs learn of a click.
const otherTabs = new BroadcastChannel(api);
otherTabs.onmessage = ({ data }) => resources.get(keyOf(data))?.update(data, data.user);

/** What all elements that show one resource share: its newest counts, and the reader's like. */
export class Resource {
  /** @type {Set<View>} */
  views = new Set();
  /** @type {Api.Summary | undefined} */
  summary;
  /** Whether the last lookup worked. */
  readable = false;
  /** @type {OwnLike} */
  like = new OwnLike(this, viewer);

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
   */
  update(summary, user) {
    if (summary.version >= (this.summary?.version ?? 0)) this.summary = summary;
    if (user && user === this.like.viewer.user) this.like.learn(summary);
    this.render();
  }

  /** @param {Api.Receipt} receipt */
  publish(receipt) {
    this.update(receipt, receipt.user);
    otherTabs.postMessage(receipt);
  }

  /** An earlier reader's clicks are still sent, as theirs. Those that made a guest become the guest's. */
  followViewer() {
    if (this.like.viewer === NOBODY && this.like.busy && viewer.isGuest) this.like.viewer = viewer;
    if (this.like.viewer !== viewer) this.like = new OwnLike(this, viewer);
    this.render();
  }

  render() {
    this.views.forEach((view) => view.render(this));
  }
}
