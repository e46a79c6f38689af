/** @import { Resource } from "../state/resource.js" */
import { refOf } from "../state/resource.js";
import { batched } from "./batches.js";
import { retryLater } from "./retry.js";
import { Problem, typeOf } from "./service.js";
import { syncSubscriptions } from "./socket.js";
import { callAs, NOBODY, viewerOf } from "./viewer.js";

/** Reads a resource, together with all others that are asked for in the same tick, and then keeps it live. */
export const lookUp = batched(0, async (/** @type {Resource[]} */ batch) => {
  const typed = (await Promise.all(batch.map(loadRules))).flat();
  const groups = Map.groupBy(typed, (resource) => viewerOf(resource.rules));
  await Promise.all([...groups].map(([as, group]) => read(group, as)));
  syncSubscriptions();
});

/** @param {Resource} resource */
async function loadRules(resource) {
  try {
    await typeOf(resource.type);
    resource.render();
    return [resource];
  } catch (problem) {
    markUnreadable(resource, /** @type {Problem} */ (problem));
    return [];
  }
}

/**
 * @param {Resource[]} batch
 * @param {Api.Viewer} as
 * @returns {Promise<unknown>}
 */
async function read(batch, as) {
  try {
    const { items } = await callAs(as, "lookup", { resources: batch.map(refOf), viewer: as.user });
    batch.forEach((resource, i) => {
      if (items[i].error) return markUnreadable(resource, new Problem(items[i].error));
      resource.readable = true;
      resource.problem = undefined;
      resource.update(items[i], as.user);
    });
  } catch (error) {
    const problem = /** @type {Problem} */ (error);
    if (problem.refusedToken) {
      batch.forEach((resource) => resource.views.forEach((view) => view.report(problem)));
      // Counts that are public need no token.
      return read(batch, NOBODY);
    }
    // One refused type or one bad id must not blank the others, so split the batch until it is alone.
    const byType = Map.groupBy(batch, ({ type }) => type);
    const parts = byType.size > 1 ? byType : Map.groupBy(batch, (_, i) => problem.status === 400 && i % 2);
    if (parts.size > 1 && !problem.temporary) return Promise.all([...parts.values()].map((part) => read(part, as)));
    batch.forEach((resource) => markUnreadable(resource, problem));
  }
}

/**
 * @param {Resource} resource
 * @param {Problem} problem
 */
function markUnreadable(resource, problem) {
  // Without public reads a visitor sees no count, and that is not an error.
  const isNews = problem.temporary || (problem.status !== 401 && problem.message !== resource.problem?.message);
  resource.readable = false;
  resource.problem = problem;
  if (problem.reason) resource.summary = undefined;
  resource.render();
  if (problem.temporary) retryLater();
  if (isNews) resource.views.forEach((view) => view.report(problem));
}
