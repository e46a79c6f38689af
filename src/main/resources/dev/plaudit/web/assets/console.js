import { followChanges } from "./changes.js";
import { Chart } from "./chart.js";
import { byId, number } from "./dom.js";
import { startLookup } from "./lookup.js";
import { call, messageOf, ApiError, repeat } from "./service.js";
import { suggestType, startTop } from "./top.js";

/** @param {string[]} declaredTypes */
export function startConsole(declaredTypes) {
  declaredTypes.forEach(suggestType);
  followStatus();
  followChanges((change) => suggestType(change.type));
  startTop();
  startLookup();
}

function followStatus() {
  const rate = new Chart(byId("rate"), "");
  const lag = new Chart(byId("lag"), " ms");
  /** @type {{changes: number, at: number} | null} */
  let last = null;

  /** @param {Api.Status | null} status */
  const show = (status) => {
    for (const store of /** @type {const} */ (["redis", "mysql"])) {
      byId(store).textContent = byId(store).className = status?.[store] ?? "unknown";
    }
    // The other figures come from the journal, so without Redis they are not zero but unknown.
    const journal = status?.redis === "up" ? status : null;
    const now = journal && { changes: journal.changes, at: performance.now() };
    byId("backlog").textContent = journal ? number(journal.backlog) : "–";
    lag.add(journal?.lagMs ?? null);
    // The counter starts again when Redis loses its data.
    rate.add(
      now && last && now.changes >= last.changes ? (1000 * (now.changes - last.changes)) / (now.at - last.at) : null,
    );
    last = now;
  };

  repeat(1000, async () => {
    try {
      show(await call("status"));
      byId("page-error").textContent = "";
    } catch (failure) {
      if (failure instanceof ApiError && failure.needsKey) return location.reload();
      show(null);
      byId("page-error").textContent = messageOf(failure);
    }
  });
}
