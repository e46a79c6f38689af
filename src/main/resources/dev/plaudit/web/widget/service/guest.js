// On a site with no logins, the reader is a random user that is stored in this browser.
/** @import { Problem } from "./service.js" */
import { api, call } from "./service.js";

const GUEST_KEY = `plaudit-guest ${api}`;
/** Holds a guest's secret from their first click until their token has come. */
const SECRET_KEY = `plaudit-secret ${api}`;

/** @type {Api.Viewer | null} */
export let guest = load(GUEST_KEY);
/** @type {string | null} */
let secret = load(SECRET_KEY);
let guestChanged = () => {};

/** @param {string} key */
function load(key) {
  try {
    return JSON.parse(localStorage[key]);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
const store = (key, value) => {
  try {
    if (value) localStorage[key] = JSON.stringify(value);
    else localStorage.removeItem(key);
  } catch {
    // Where storage is blocked, a guest lasts as long as the page.
  }
};

/** @param {Api.Viewer | null} next */
export function storeGuest(next) {
  store(GUEST_KEY, (guest = next));
  store(SECRET_KEY, (secret = null));
  guestChanged();
}

/**
 * Makes the guest and their first writes in one request, which needs no page to finish. Clicks that overlap, also in
 * other tabs, share the secret and so the guest.
 * @param {object[]} [ops]
 * @returns {Promise<{results: Api.Result[]}>}
 */
export async function becomeGuest(ops) {
  store(SECRET_KEY, (secret ??= load(SECRET_KEY) ?? crypto.getRandomValues(new BigUint64Array(4)).join("-")));
  const { user, token, results } = await call("guests", undefined, { secret, ops });
  storeGuest({ user, token });
  return { results };
}

/** For a guest whose first click got no answer. If this fails too, the next click or retry asks again. */
export function finishBecomingGuest() {
  if (secret) becomeGuest().catch((/** @type {Problem} */ problem) => console.warn(`Plaudit: ${problem.message}`));
}

/** @param {() => void} listener Is also called for a guest made in another tab. */
export function onNewGuest(listener) {
  guestChanged = listener;
  addEventListener("storage", ({ key }) => {
    if (key !== GUEST_KEY) return;
    guest = load(GUEST_KEY);
    secret = null;
    listener();
  });
}
