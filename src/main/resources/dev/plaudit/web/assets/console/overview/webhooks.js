/** @import { Action } from "../actions/carry-out.js" */
import { byId, h, number, parseTime, plural, redraw, time } from "../../dom.js";
import { call, mayModerate, path } from "../../service.js";
import { actionButton } from "../actions/dialog.js";

/** @param {Api.Webhook[]} webhooks */
export function showWebhooks(webhooks) {
  byId("webhooks").hidden = !webhooks.length;
  const list = byId("webhook-list");
  const names = webhooks.map(({ name }) => name).join();
  // Only the figures are drawn again, so that a button keeps the focus.
  if (list.dataset.names !== names) list.replaceChildren(...webhooks.map(({ name }) => row(name)));
  list.dataset.names = names;
  webhooks.forEach((webhook, i) => redraw(list.children[i].children[1], stateOf(webhook)));
}

/** @param {string} name */
function row(name) {
  const actions = mayModerate() ? [replay(name), skip(name)].map(actionButton) : [];
  return h("li", {}, h("h3", {}, name), h("div"), h("div", { class: "actions" }, ...actions));
}

/** @param {Api.Webhook} webhook */
function stateOf({ cursor, lagMs, failures, retryAt, lastError, lastErrorAt, skippedAt }) {
  const lag = lagMs < 1000 ? "Up to date" : `${number(lagMs / 1000)} s behind`;
  const retry = failures && retryAt ? [`, after ${plural(failures, "failure")}. Next try at `, time(retryAt)] : [];
  return [
    h("p", {}, h("b", { class: failures ? "down" : "up" }, lag), ...retry, ". Its cursor is ", h("code", {}, cursor)),
    lastError && lastErrorAt && h("p", {}, "Last error, at ", time(lastErrorAt), ": ", h("code", {}, lastError)),
    skippedAt && h("p", { class: "error" }, "Changes left the log before it got them, at ", time(skippedAt)),
  ].filter((line) => line instanceof HTMLElement);
}

/** @type {(name: string, after: string) => Promise<any>} */
const seek = (name, after) => call(path`admin/webhooks/${name}/seek`, { after });

/** @type {(name: string) => Action} */
const skip = (name) => ({
  label: "Skip",
  consequence: () => `${name} will not get the changes that wait for it, and will go on from now. You can replay them.`,
  step: () => seek(name, "now"),
  outcome: () => `${name} goes on from now.`,
});

/** @type {(name: string) => Action} */
const replay = (name) => ({
  label: "Replay",
  consequence: () => `${name} will get every change after this point, also those that it has had.`,
  asks: { label: "A cursor, or a time in UTC such as 2026-01-31 14:00" },
  // A change's place in the log is the time at which it got there, in microseconds.
  step: (point) => seek(name, /^\d+$/.test(point) ? point : String(1000 * parseTime(point))),
  outcome: (_, point) => `${name} goes on from ${point}.`,
});
