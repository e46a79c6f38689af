// The service keeps no note of a merge. But its log has an admin's unlike at the source and, within moments, an admin's
// like at the target with the same `likedAt`.
import { h, time } from "../../dom.js";
import { call, path } from "../../service.js";
import { resourceLink, userLink } from "../links.js";

/** Where both sides had the like, the target's log has nothing, so several are tried. */
const MAX_TRIED = 10;
const SAME_MERGE_MS = 60_000;

/** @param {Api.Ref} resource */
export const logFilterOf = ({ type, id }) => path`&type=${type}&id=${id}`;

/** @type {(filter: string, limit: number) => Promise<Api.Change[]>} */
const adminChanges = async (filter, limit) =>
  (await call(`events?order=newest&limit=${limit}${filter}`)).items.filter(
    (/** @type {Api.Change} */ { source, user }) => source === "admin" && user,
  );

/**
 * @param {string} sourceFilter
 * @param {(unlike: Api.Change) => string} pairFilter for the changes among which its like would be
 * @param {(like: Api.Change) => Node} linkToTarget
 */
async function mergeNote(sourceFilter, pairFilter, linkToTarget) {
  const unlikes = (await adminChanges(sourceFilter, 100)).filter(({ op }) => op === "unlike");
  for (const unlike of unlikes.slice(0, MAX_TRIED)) {
    const like = (await adminChanges(pairFilter(unlike), 1000)).find(
      ({ op, id, user, likedAt, at }) =>
        op === "like" &&
        likedAt === unlike.likedAt &&
        (id !== unlike.id || user !== unlike.user) &&
        Math.abs(Date.parse(at) - Date.parse(unlike.at)) < SAME_MERGE_MS,
    );
    if (like) return h("span", {}, "Its likes were merged into ", linkToTarget(like), " at ", time(like.at), ".");
  }
  return "";
}

/** @param {Api.Ref} resource */
export const resourceMergeNote = (resource) =>
  mergeNote(
    logFilterOf(resource),
    ({ type, user }) => path`&type=${type}&user=${user ?? ""}`,
    (like) => resourceLink(like, like.id),
  );

/** @param {string} user */
export const userMergeNote = (user) => mergeNote(path`&user=${user}`, logFilterOf, (like) => userLink(like.user ?? ""));
