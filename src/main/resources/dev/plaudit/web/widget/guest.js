// A site with no logins knows its reader by a random user that this browser keeps.
import { api, call } from "./service.js";

const GUEST_KEY = `plaudit-guest ${api}`;

export let guest = storedGuest();
/** @type {Promise<void> | null} */
let joining = null;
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
export function keepGuest(next) {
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
  return (joining ??= call("POST", "guests")
    .then(keepGuest)
    .finally(() => (joining = null)));
}

/** @param {() => void} listener Also hears of a guest made in another tab. */
export function onNewGuest(listener) {
  guestChanged = listener;
  addEventListener("storage", ({ key }) => key === GUEST_KEY && keepGuest(storedGuest()));
}
