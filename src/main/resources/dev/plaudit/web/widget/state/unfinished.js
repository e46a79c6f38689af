// Clicks that are not known to be saved, kept for the next page of the site in case this one is left first.
/** @import { Unfinished } from "./wanted-like.js" */
import { load, store } from "../service/storage.js";
import { CLICK_LIFE_MS } from "./wanted-like.js";

/** @typedef {Api.Ref & Unfinished & {user: string}} Entry */

/** @param {Api.Viewer} viewer A browser has one guest, who has no id yet at their first click. */
const nameOf = ({ user = "", isGuest }) => (isGuest ? "" : user);

/** @returns {Entry[]} */
const entries = () =>
  (load("clicks") ?? []).filter((/** @type {Entry} */ { clickedAt }) => Date.now() - clickedAt < CLICK_LIFE_MS);

/** @param {Api.Viewer} viewer */
export const unfinishedOf = (viewer) => entries().filter(({ user }) => user === nameOf(viewer));

/** @type {(viewer: Api.Viewer, resource: Api.Ref, unfinished?: Unfinished) => void} */
export const keepUnfinished = (viewer, { type, id }, unfinished) => {
  const user = nameOf(viewer);
  const kept = entries().filter((entry) => entry.user !== user || entry.type !== type || entry.id !== id);
  if (unfinished) kept.push({ user, type, id, ...unfinished });
  store("clicks", kept.length && kept);
};
