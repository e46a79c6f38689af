// Every recovery, of a lookup, a list or the socket, is the same step: read everything again.
let retryAction = () => {};
let failures = 0;
let retryTimer = 0;

/** @param {() => void} action */
export function onRetry(action) {
  retryAction = action;
}

export function retryNow() {
  clearTimeout(retryTimer);
  retryTimer = 0;
  retryAction();
}

/** The jitter keeps all readers from coming back in the same instant. */
export function retryLater() {
  retryTimer ||= setTimeout(retryNow, Math.min(500 * 2 ** failures++, 15_000) * (0.5 + Math.random()));
}

export function resetBackoff() {
  failures = 0;
}
