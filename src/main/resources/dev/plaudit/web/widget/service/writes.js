// The calls that save one reader's like of one resource.
import { becomeGuest, finishBecomingGuest } from "./guest.js";
import { isRenewed } from "./renewal.js";
import { knownTypes, Problem, typeOf } from "./service.js";
import { callAs, guestOrNobody, NOBODY, viewerOf } from "./viewer.js";

/** @typedef {(problem: Problem) => void} AskForToken */

/** @param {Api.Viewer} clicker One who was nobody may have become a guest since. */
const actorFor = (clicker) => (clicker === NOBODY ? guestOrNobody() : clicker);

/** @param {Api.Result} result */
const unwrap = (result) => ("error" in result ? new Problem(result.error) : result);

/**
 * Sends ops as a batch, whose ids are in the body, where no proxy decodes them. Once the type is known, nothing is
 * awaited before the request, since the page may be going.
 * @param {Api.Ref} resource
 * @param {Api.Viewer} clicker
 * @param {object[]} bareOps
 * @param {AskForToken} askForToken
 * @param {AbortSignal} [signal]
 * @returns {Promise<(Api.Summary | Problem)[]>} for each op
 */
export async function write({ type, id }, clicker, bareOps, askForToken, signal) {
  try {
    const rules = knownTypes.get(type) ?? (await typeOf(type));
    const actor = actorFor(clicker);
    const ops = bareOps.map((op) => ({ ...op, type, id, user: actor.user }));
    if (actor === NOBODY && rules.guests) return (await becomeGuest(ops, signal)).map(unwrap);
    if (!viewerOf(rules, actor).user) {
      throw new Problem({ status: 401, code: "unauthorized", detail: "a like needs a user's token" });
    }
    return (await callRenewing(actor, "batch", { ops }, askForToken, signal)).results.map(unwrap);
  } catch (problem) {
    return bareOps.map(() => /** @type {Problem} */ (problem));
  }
}

/**
 * @param {Api.Ref} resource
 * @param {Api.Viewer} clicker
 * @param {AskForToken} askForToken
 */
export async function readOwn({ type, id }, clicker, askForToken) {
  if (clicker === NOBODY) await finishBecomingGuest();
  const actor = viewerOf(await typeOf(type), actorFor(clicker));
  if (!actor.user) return;
  const { items } = await callRenewing(actor, "lookup", { resources: [{ type, id }], viewer: actor.user }, askForToken);
  const item = unwrap(items[0]);
  if (item instanceof Problem) throw item;
  return item;
}

/**
 * If the token is refused, asks the page for another and tries once more.
 * @type {(as: Api.Viewer, path: string, body: object, askForToken: AskForToken, signal?: AbortSignal) => Promise<any>}
 */
const callRenewing = (as, path, body, askForToken, signal) =>
  callAs(as, path, body, signal).catch(async (/** @type {Problem} */ problem) => {
    if (!problem.refusedToken) throw problem;
    askForToken(problem);
    if (await isRenewed(as, problem.refusedToken)) return callAs(as, path, body, signal);
    throw problem;
  });
