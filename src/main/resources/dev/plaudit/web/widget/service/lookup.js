/** @import { Resource } from "../state/resource.js" */
/** @import { Problem } from "./service.js" */
import { batched } from "./batches.js";
import { refOf } from "../state/resource.js";
import { retryLater } from "./retry.js";
import { typeOf } from "./service.js";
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
 */
async function read(batch, as) {
  try {
    const { items } = await callAs(as, "lookup", { resources: batch.map(refOf), viewer: as.user });
    batch.forEach((resource, i) => {
      resource.readable = true;
      resource.update(items[i], as.user);
    });
  } catch (error) {
    const problem = /** @type {Problem} */ (error);
    const half = batch.length >> 1;
    // One bad id must not blank the others, so halve the batch until that id is alone.
    if (problem.status === 400 && half)
      await Promise.all([read(batch.slice(0, half), as), read(batch.slice(half), as)]);
    else batch.forEach((resource) => markUnreadable(resource, problem));
  }
}

/**
 * @param {Resource} resource
 * @param {Problem} problem
 */
function markUnreadable(resource, problem) {
  resource.readable = false;
  if (problem.temporary) retryLater();
  // Without public reads a visitor sees no count, and that is not an error.
  const expected = problem.status === 401 && resource.rules && viewerOf(resource.rules) === NOBODY;
  if (!expected) resource.views.forEach((view) => view.report(problem));
}
