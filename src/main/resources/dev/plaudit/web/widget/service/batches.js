export const MAX_LOOKUP = 100;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Gathers items into few calls, one at a time. The first goes at once; each later one waits for the pause.
 * @template T
 * @param {number} pause in milliseconds
 * @param {(items: T[]) => Promise<unknown>} send
 */
export function batched(pause, send) {
  /** @type {Set<T>} */
  const waiting = new Set();
  let running = false;
  return async (/** @type {T} */ item) => {
    waiting.add(item);
    if (running) return;
    running = true;
    await sleep(0);
    while (waiting.size) {
      const items = [...waiting].slice(0, MAX_LOOKUP);
      items.forEach((sent) => waiting.delete(sent));
      await send(items).catch(reportError);
      await sleep(pause);
    }
    running = false;
  };
}
