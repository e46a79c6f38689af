import { plural } from "../../dom.js";
import { ApiError, messageOf } from "../../service.js";

const MAX_ATTEMPTS = 3;

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => Phrase | Promise<Phrase>} consequence what will happen, with today's numbers
 * @property {{label: string, value?: string, choices?: string[], optional?: boolean}} [asks]
 * @property {(value: string) => Promise<Phrase>} [describe] says what that id holds, before the action is confirmed
 * @property {(value: string) => Promise<any>} step one call, which is repeated while it answers `"done": false`
 * @property {string} [counted] the field of its answers that counts likes
 * @property {(likes: string, value: string) => Phrase} outcome
 * @property {(value: string) => Promise<State>} [readBack] for when a call ends with no clear answer
 */

/** @typedef {{isDone: boolean, text: string}} State */
/** @typedef {{isDone: boolean, text: Phrase}} Result */

/**
 * Runs an action to its end, and says what really happened. It never rejects.
 * @param {Action} action
 * @param {{value?: string, signal: AbortSignal, onProgress: (text: string) => void}} options A stop lets the call that is out finish.
 * @returns {Promise<Result>}
 */
export async function carryOut(action, { value = "", signal, onProgress }) {
  let count = 0;
  let failures = 0;
  // A call that failed may have done work that nobody counted.
  const likes = () => `${failures ? "at least " : ""}${plural(count, "like")}`;
  /** @type {(why: string) => Result} */
  const unfinished = (why) => ({ isDone: false, text: count ? `${why} It has ${action.counted} ${likes()}.` : why });
  while (!signal.aborted) {
    try {
      const answer = await action.step(value);
      count += answer[action.counted ?? ""] ?? 0;
      if (answer.done !== false) return { isDone: true, text: action.outcome(likes(), value) };
      onProgress(`Working… It has ${action.counted} ${likes()} so far.`);
    } catch (failure) {
      if (!(failure instanceof ApiError && failure.isUncertain)) return unfinished(messageOf(failure));
      onProgress("There was no clear answer. Reading what happened…");
      const state = await action.readBack?.(value).catch(() => undefined);
      if (state?.isDone) return state;
      const known = state?.text ?? "It may or may not have taken effect.";
      if (++failures === MAX_ATTEMPTS || signal.aborted) {
        return unfinished(
          `${known} The service said: ${messageOf(failure).replace(/\.?$/, ".")} Run it again to finish.`,
        );
      }
      onProgress(`${known} Trying again…`);
    }
  }
  return unfinished("Stopped. Run it again to finish.");
}
