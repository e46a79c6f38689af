import { h, number, plural, svg } from "../dom.js";
import { call } from "../service.js";
import { roundUp } from "./live-chart.js";
import { Loading, STALE } from "./loading.js";
import { section } from "./subject.js";

const HOUR_MS = 3600_000;

/** @type {Record<string, {step: string, steps: number, ms: number}>} */
const PERIODS = {
  "48 hours": { step: "hour", steps: 48, ms: HOUR_MS },
  "30 days": { step: "day", steps: 30, ms: 24 * HOUR_MS },
  "A year": { step: "day", steps: 365, ms: 24 * HOUR_MS },
};

/** @typedef {{start: string, likes: number}} Step */

/**
 * Standing likes by when they were given, with a choice of period.
 * @param {string} title
 * @param {string} route of a resource or a user
 */
export function seriesSection(title, route) {
  const choice = /** @type {HTMLSelectElement} */ (
    h("select", { "aria-label": "Period of the chart" }, ...Object.keys(PERIODS).map((name) => h("option", {}, name)))
  );
  const chart = h("div", { class: "chart" });
  const loading = new Loading();
  choice.value = "30 days";
  const load = () => {
    const { step, steps, ms } = PERIODS[choice.value];
    const from = new Date(Date.now() - (steps - 1) * ms).toISOString();
    chart.replaceChildren();
    loading.run(call(`${route}/series?step=${step}&from=${from}`), ({ items, fresh }) => {
      chart.append(...bars(items, step));
      return fresh ? "" : STALE;
    });
  };
  choice.onchange = load;
  load();
  return section(title, h("div", {}, chart, loading.element), choice);
}

/** @type {(items: Step[], step: string) => Element[]} */
const bars = (items, step) => {
  /** @param {Step} item */
  const label = ({ start }) => (step === "day" ? start.slice(0, 10) : `${start.slice(0, 10)} ${start.slice(11, 16)}`);
  const ceiling = roundUp(Math.max(...items.map((item) => item.likes)));
  const sum = items.reduce((likes, item) => likes + item.likes, 0);
  const total = `${plural(sum, "like")} in this period`;
  const columns = items.map((item, i) => {
    const box = { x: String(i + 0.1), y: String(ceiling - item.likes), width: "0.8", height: String(item.likes) };
    return svg("rect", box, svg("title", {}, new Text(`${label(item)}: ${plural(item.likes, "like")}`)));
  });
  const plot = {
    viewBox: `0 0 ${items.length} ${ceiling}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": total,
  };
  return [
    h("div", { class: "ceiling" }, h("span", {}, `${number(ceiling)} per ${step}`), h("span", {}, total)),
    svg("svg", plot, ...columns),
    h("div", { class: "axis" }, h("span", {}, label(items[0])), h("span", {}, `${label(items[items.length - 1])} UTC`)),
  ];
};
