// On a site with no logins, the reader is a random user that is stored in this browser.
import { call } from "./service.js";
import { load, storageKey, store } from "./storage.js";

/** @type {Api.Viewer | null} */
export let guest = load("guest");
/** @type {string | null} Is stored from a guest's first click until their token has come. */
let secret = load("secret");
let guestChanged = () => {};

/** @param {Api.Viewer | null} next */
export function storeGuest(next) {
  store("guest", (guest = next));
  store("secret", (secret = null));
  guestChanged();
}

/**
 * Makes the guest and their first writes in one request, which needs no page to finish. Clicks that overlap, also in
 * other tabs, share the secret and so the guest.
 * @param {object[]} [ops]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Api.Result[]>}
 */
export async function becomeGuest(ops, signal) {
  store("secret", (secret ??= load("secret") ?? crypto.getRandomValues(new BigUint64Array(4)).join("-")));
  const { user, token, results } = await call("guests", undefined, { secret, ops }, signal);
  storeGuest({ user, token });
  return results;
}

/** For a guest whose first click got no answer. */
export async function finishBecomingGuest() {
  if (secret) await becomeGuest();
}

/** @param {() => void} listener Is also called for a guest made in another tab. */
export function onNewGuest(listener) {
  guestChanged = listener;
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey("guest")) return;
    guest = load("guest");
    secret = null;
    listener();
  });
}
