/** @import { Edit } from "../state/choice.js" */
import { becomeGuest } from "./guest.js";
import { isRenewed } from "./renewal.js";
import { knownTypes, Problem, typeOf } from "./service.js";
import { callAs, NOBODY, viewerOf } from "./viewer.js";

/** @typedef {(problem: Problem) => void} AskForToken */

/**
 * Sends edits as a batch, whose ids are in the body, where no proxy decodes them.
 * @param {Api.Ref} resource
 * @param {{viewer: Api.Viewer}} like Its reader may become a guest while the type is read.
 * @param {Edit[]} edits
 * @param {AskForToken} askForToken
 * @returns {Promise<Api.Result[]>}
 */
export async function write({ type, id }, like, edits, askForToken) {
  const needsRules = like.viewer === NOBODY || like.viewer.isGuest;
  const rules = knownTypes.get(type) ?? (needsRules ? await typeOf(type) : undefined);
  const { viewer } = like;
  const ops = edits.map((edit) => ({ ...edit, type, id, user: viewer.user }));
  if (viewer === NOBODY && rules?.guests) return (await becomeGuest(ops)).results;
  if (!viewerOf(rules, viewer).user) {
    throw new Problem({ status: 401, code: "unauthorized", detail: "a like needs a user's token" });
  }
  return (await callRenewing(viewer, "batch", { ops }, askForToken)).results;
}

/**
 * If the token is refused, asks the page for another and tries once more.
 * @type {(viewer: Api.Viewer, path: string, body: object, askForToken: AskForToken) => Promise<any>}
 */
export const callRenewing = (viewer, path, body, askForToken) =>
  callAs(viewer, path, body).catch(async (/** @type {Problem} */ problem) => {
    if (!problem.refusedToken) throw problem;
    askForToken(problem);
    if (await isRenewed(viewer, problem.refusedToken)) return callAs(viewer, path, body);
    throw problem;
  });
