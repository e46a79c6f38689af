/** @import { Action } from "./carry-out.js" */
import { h, number, plural, setText } from "../../dom.js";
import { userLink } from "../links.js";
import { refreshMarks } from "../marks.js";
import { carryOut } from "./carry-out.js";
import { Dialog } from "./dialog.js";
import { block, hide, restore } from "./user-actions.js";

const AT_ONCE = 4;

/** @type {Record<string, [action: (user: string) => Action, consequence: string]>} */
export const BULK_ACTIONS = {
  Block: [
    block,
    "Their new likes and reactions will be refused. Those that they have will stay. You can restore them.",
  ],
  Hide: [hide, "They will be blocked, and their likes will leave every count, list and total. You can restore them."],
  Restore: [restore, "They will be able to like again, and any hidden likes will come back."],
};

/**
 * Asks, and then runs one action on many users, with a result for each.
 * @param {string} label
 * @param {string[]} users
 * @param {(user: string) => void} onDone
 */
export function askForAll(label, users, onDone) {
  const [actionOn, consequence] = BULK_ACTIONS[label];
  const jobs = users.map((user) => ({ user, isDone: false, result: h("span", { class: "end" }) }));
  const progress = /** @type {HTMLProgressElement} */ (
    h("progress", { max: String(jobs.length), value: "0", "aria-label": "Users done", hidden: "" })
  );
  const rows = jobs.map(({ user, result }) => h("li", {}, userLink(user), result));

  /** @type {(job: (typeof jobs)[0], signal: AbortSignal) => Promise<void>} */
  const runOne = async (job, signal) => {
    const onProgress = (/** @type {string} */ text) => setText(job.result, text);
    onProgress("Working…");
    const { isDone, text } = await carryOut(actionOn(job.user), { signal, onProgress });
    job.isDone = isDone;
    job.result.className = `end ${isDone ? "good" : "error"}`;
    setText(job.result, text);
    if (!isDone) return;
    onDone(job.user);
    dialog.status.say(`Working… ${number(++progress.value)} of ${number(jobs.length)} done.`, "busy");
  };

  /** @param {AbortSignal} signal A second run takes only those that are left. */
  const runAll = async (signal) => {
    progress.hidden = false;
    const queue = jobs.filter(({ isDone }) => !isDone).values();
    const work = async () => {
      for (const job of queue) {
        if (signal.aborted) setText(job.result, "Not started.");
        else await runOne(job, signal);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    refreshMarks();
    const left = jobs.length - progress.value;
    const done = `Done for ${number(progress.value)} of ${plural(jobs.length, "user")}.`;
    dialog.status.say(left ? `${done} Run it again for the rest.` : done, left ? "error" : "good");
    dialog.confirm.hidden = !left;
  };

  const list = h("ol", { class: "rows results", tabindex: "0", "aria-label": "Users" }, ...rows);
  const title = `${label} ${plural(users.length, "user")}`;
  const dialog = new Dialog(title, () => dialog.run(runAll), h("p", {}, consequence), list, progress);
}
