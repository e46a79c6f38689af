// On a site with no logins, the reader is a random user that is stored in this browser.
import { api, call } from "./service.js";

const GUEST_KEY = `plaudit-guest ${api}`;

export let guest = storedGuest();
/** @type {Promise<void> | null} */
let pendingGuest = null;
let guestChanged = () => {};

/** @returns {Api.Viewer | null} */
function storedGuest() {
  try {
    return JSON.parse(localStorage[GUEST_KEY]);
  } catch {
    return null;
  }
}

/** @param {Api.Viewer | null} next */
export function storeGuest(next) {
  guest = next;
  try {
    localStorage[GUEST_KEY] = JSON.stringify(next);
  } catch {
    // Where storage is blocked, a guest lasts as long as the page.
  }
  guestChanged();
}

/** Clicks that overlap share one new guest. */
export function becomeGuest() {
  return (pendingGuest ??= call("POST", "guests")
    .then(storeGuest)
    .finally(() => (pendingGuest = null)));
}

/** @param {() => void} listener Is also called for a guest made in another tab. */
export function onNewGuest(listener) {
  guestChanged = listener;
  addEventListener("storage", ({ key }) => key === GUEST_KEY && storeGuest(storedGuest()));
}
