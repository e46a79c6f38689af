import { byId, number, redraw, setText } from "../../dom.js";
import { call, key, messageOf, ApiError, repeat } from "../../service.js";
import { changeList } from "../lists/changes.js";
import { refreshMarks } from "../marks.js";
import { refreshedBy } from "../refresh.js";
import { findingsOf } from "./findings.js";
import { LiveChart } from "./live-chart.js";
import { suggestType, startTop } from "./top.js";
import { showWebhooks } from "./webhooks.js";

const MARKS_MS = 30_000;

/** @param {string[]} types */
export function startOverview(types) {
  const [seesHealth, reads] = ["metrics", "read"].map((permission) => key.rights.may.includes(permission));
  types.forEach(suggestType);
  document.querySelectorAll(seesHealth ? ".without-metrics" : ".needs-metrics").forEach((each) => each.remove());
  document.querySelectorAll(".needs-read").forEach((each) => each.toggleAttribute("hidden", !reads));
  if (seesHealth) followStatus();
  if (reads) {
    followChanges();
    startTop();
  }
  repeat(MARKS_MS, async () => refreshMarks());
}

function followChanges() {
  const list = changeList("", { firstPage: 10, none: "Changes appear here as they reach MySQL." });
  byId("changes").append(list.element);
  repeat(1000, async () => {
    list.items.forEach(({ type }) => suggestType(type));
    if (!byId("overview").hidden) await list.follow();
  });
}

function followStatus() {
  const rate = new LiveChart(byId("rate"), "");
  const lag = new LiveChart(byId("lag"), " ms");
  /** @type {{changes: number, at: number} | null} */
  let last = null;

  refreshedBy(byId("webhooks-outcome"), (outcome) =>
    setText(byId("webhooks-outcome"), byId("overview").hidden ? "" : outcome),
  );

  /** @param {Api.Status | null} status */
  const show = (status) => {
    for (const store of /** @type {const} */ (["redis", "mysql"])) {
      const state = status?.[store] ?? "unknown";
      byId(store).textContent = state;
      byId(store).className = state === "up" || state === "unknown" ? state : "down";
    }
    redraw(byId("findings"), status ? findingsOf(status) : []);
    if (status?.mysql === "up") showWebhooks(status.webhooks ?? []);
    // The other figures come from the journal, so without Redis they are not zero but unknown.
    const journal = status?.redis === "down" ? null : status;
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
