// Turns a status into what an operator needs: what is wrong, since when, what it costs and what to do.
import { h, number, plural, time } from "../../dom.js";

const LOSS_SHOWN_MS = 24 * 3600_000;
/** A read waits this long for the flush, and then answers with `"fresh": false`. */
const FRESH_WITHIN_MS = 2000;

/** @typedef {[what: string, cost: Phrase, action: string]} Advice */

/** @type {Record<string, Advice>} */
const STORES = {
  "redis down": [
    "Redis cannot be reached",
    "Likes and counts get 503.",
    "Bring Redis back. The service heals by itself.",
  ],
  "redis full": [
    "Redis is full",
    "Likes get 503, and so do reads of what is not cached.",
    "Raise maxmemory, or lower cache.ttl.",
  ],
  "redis refusing": ["Redis refuses commands", "Likes get 503, and change nothing.", "Change what its message names."],
  "redis busy": ["Redis is slow", "Some requests get 503.", "Look for a slow command or a full CPU."],
  "mysql down": [
    "MySQL cannot be reached",
    "Only cached resources take likes, and those wait in Redis. Lists and totals get 503.",
    "Bring MySQL back, and do not restart Redis until nothing waits.",
  ],
  "mysql unwritable": [
    "MySQL takes no writes",
    "Likes wait in Redis, up to flush.maxBacklog. Durable writes get 503.",
    "Check read_only, the disk and the grants. Do not restart Redis until nothing waits.",
  ],
  "mysql behind": [
    "MySQL lacks changes that were written to it",
    "The affected resources get 503.",
    "Roll MySQL forward, or see Restoring MySQL in the manual.",
  ],
  "mysql refusing": ["MySQL refuses statements", "Some requests get 503.", "Change what its message names."],
  "mysql busy": [
    "MySQL is slow",
    "Some requests get 503, and the flush may trail.",
    "Look for a lock or a slow query.",
  ],
};

const AFTER_LOSS = "The counts are exact again. Find out why Redis lost its data, and turn on appendonly.";

/** @type {Record<string, string>} For the refusals that point at the service or its settings. */
const REFUSALS = {
  unavailable: "See the state of Redis and MySQL, and the service's log.",
  internal: "This is a bug in Plaudit. Report it with the service's log.",
  rate_limited: "If these are honest users, raise auth.writesPerMinute or auth.guestsPerMinute.",
};

/** @param {Api.Status} status */
export function findingsOf(status) {
  return [
    ...storeFindings(status),
    ...lossFindings(status),
    ...taskFindings(status),
    ...status.degraded.map(degradedFinding),
  ];
}

/** @param {Api.Status} status */
function storeFindings(status) {
  const findings = /** @type {const} */ (["redis", "mysql"])
    .filter((store) => status[store] !== "up")
    .map((store) => {
      const problem = status.problems.find(({ component }) => component === store);
      return finding(STORES[`${store} ${status[store]}`], problem?.since, problem?.detail);
    });
  if (status.lagMs > FRESH_WITHIN_MS) {
    const cost = `${plural(status.backlog, "change")} would be lost with Redis. Lists and totals may leave them out.`;
    const what = `The flush is ${number(status.lagMs / 1000)} s behind`;
    findings.push(finding([what, cost, "Make MySQL take writes, or give it more capacity."]));
  }
  return findings;
}

/** @param {Api.Status} status */
function lossFindings({ lastLoss, lost, problems }) {
  const since = lastLoss ?? problems.find(isLoss)?.since;
  if (!since || Date.now() - Date.parse(since) > LOSS_SHOWN_MS) return [];
  const period = lost ? [" from ", time(lost.from), " to ", time(lost.to)] : [];
  const count = lost?.changes ? `: at least ${number(lost.changes)}` : ", if there were any";
  const cost = ["Changes", ...period, ` that were not yet in MySQL are gone${count}. No durable write is.`];
  return [finding(["Redis lost data", cost, AFTER_LOSS], since)];
}

/** @param {Api.Status["problems"][0]} problem */
const isLoss = ({ component, kind }) => component === "journal" && kind === "away";

/** @param {Api.Status} status */
function taskFindings({ problems }) {
  return problems
    .filter(
      (problem) => !isLoss(problem) && (problem.kind === "bug" || !["redis", "mysql"].includes(problem.component)),
    )
    .map(({ component, kind, since, detail }) => {
      const action = kind === "bug" ? REFUSALS.internal : "Change what the message names. It is tried again by itself.";
      return finding([`Work fails in ${component}`, "That work waits until it succeeds.", action], since, detail);
    });
}

/** @param {Api.Status["degraded"][0]} degraded */
function degradedFinding({ reason, count, since }) {
  if (reason === "not_fresh") {
    const cost = 'They said "fresh": false, and may have lacked the newest likes.';
    return finding([`${plural(count, "read")} could not wait for MySQL`, cost, REFUSALS.unavailable], since);
  }
  const action = REFUSALS[reason] ?? "There is nothing to do, unless you did not expect it.";
  const element = finding(
    [`${plural(count, "write")} refused as ${reason}`, "Their callers were told.", action],
    since,
  );
  element.classList.toggle("minor", !REFUSALS[reason]);
  return element;
}

/** @type {(advice: Advice, since?: string, detail?: string) => HTMLElement} */
const finding = ([what, cost, action], since, detail) =>
  h(
    "li",
    { class: "finding" },
    h("p", {}, h("b", {}, what), ...(since ? [" since ", time(since)] : [])),
    h("p", {}, ...[cost].flat(), ` ${action}`),
    detail ? h("code", {}, detail) : "",
  );
