import { byId, field, onSubmit } from "../dom.js";
import { call, path } from "../service.js";
import { routeOf } from "./actions/resource-actions.js";
import { resourceAddress, userAddress } from "./links.js";
import { Loading } from "./loading.js";

export function startSearch() {
  const loading = new Loading();
  byId("search").append(loading.element);
  onSubmit("find-resource", () => {
    const type = field("find-type").value.trim();
    /** @param {string} id */
    const isKnown = (id) => call(routeOf({ type, id })).then(({ count, owner, base }) => count || owner || base);
    loading.run(meant(field("find-id").value, isKnown), (id) => go(resourceAddress({ type, id })));
  });
  onSubmit("find-user", () => {
    /** @param {string} id */
    const isKnown = (id) =>
      call(path`users/${id}`).then(({ given, received, blocked }) => given || received || blocked);
    loading.run(meant(field("find-user-id").value, isKnown), (id) => go(userAddress(id)));
  });
  addEventListener("hashchange", () => loading.cancel());
}

/**
 * Space around a pasted id is left out, unless the service knows the id with it: "a" and "a " are different ids.
 * @param {string} typed
 * @param {(id: string) => Promise<unknown>} isKnown
 */
async function meant(typed, isKnown) {
  const trimmed = typed.trim();
  return trimmed === typed || (!/\p{Cc}/u.test(typed) && (await isKnown(typed))) ? typed : trimmed;
}

/** @param {string} address The page that is already shown is read again. */
function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}
