import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const TIMEOUT_MS = 20_000;

/** Waits until a reading is as expected. */
export async function until(read, expected) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(25)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (mismatch) {
      if (Date.now() > deadline) throw mismatch;
    }
  }
}
