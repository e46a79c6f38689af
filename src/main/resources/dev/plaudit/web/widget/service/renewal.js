// A refused token is the page's concern, not each button's. So the page hears of it once, and clicks wait for a new one.
const WAIT_MS = 5000;
/** Reads ask no more often than this while no token works, or a backend that signs bad ones would be asked in a loop. */
const READ_PAUSE_MS = 30_000;

let askedAt = -Infinity;
const tokens = new EventTarget();

/** @param {string} during Whether to tell the page of a refusal now. */
export function claimTokenRequest(during) {
  if (performance.now() - askedAt < (during === "write" ? WAIT_MS : READ_PAUSE_MS)) return false;
  askedAt = performance.now();
  return true;
}

export function allowAskingForToken() {
  askedAt = -Infinity;
}

export function announceToken() {
  tokens.dispatchEvent(new Event("change"));
}

/**
 * Whether that user has, or soon gets, another token than the refused one.
 * @param {Api.Viewer} viewer
 * @param {string} refused
 */
export async function isRenewed(viewer, refused) {
  if (viewer.token === refused) {
    await new Promise((resolve) => {
      tokens.addEventListener("change", resolve, { once: true });
      setTimeout(resolve, WAIT_MS);
    });
  }
  return viewer.token !== refused;
}
