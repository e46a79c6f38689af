/** @import { Edit } from "./choice.js" */
import { becomeGuest } from "./guest.js";
import { isRenewed } from "./renewal.js";
import { knownTypes, Problem, typeOf } from "./service.js";
import { callAs, NOBODY, viewerOf } from "./viewer.js";

/**
 * Sends edits as a batch, whose ids are in the body, where no proxy decodes them.
 * @param {Api.Ref} resource
 * @param {Api.Viewer} viewer
 * @param {Edit[]} edits
 * @param {(problem: Problem) => void} askForToken
 * @returns {Promise<Api.Result[]>}
 */
export async function write({ type, id }, viewer, edits, askForToken) {
  const needsRules = viewer === NOBODY || viewer.isGuest;
  const rules = knownTypes.get(type) ?? (needsRules ? await typeOf(type) : undefined);
  const ops = edits.map((edit) => ({ ...edit, type, id, user: viewer.user }));
  if (viewer === NOBODY && rules?.guests) return (await becomeGuest(ops)).results;
  if (!viewerOf(rules, viewer).user) {
    throw new Problem({ status: 401, code: "unauthorized", detail: "a like needs a user's token" });
  }
  const send = () => callAs(viewer, "batch", { ops });
  const { results } = await send().catch(async (/** @type {Problem} */ problem) => {
    if (!problem.refusedToken) throw problem;
    askForToken(problem);
    if (await isRenewed(viewer, problem.refusedToken)) return send();
    throw problem;
  });
  return results;
}
