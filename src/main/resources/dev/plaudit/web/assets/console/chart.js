// What all charts share. They are drawn by uPlot, which the page loads as a classic script.
import { h, number } from "../dom.js";

const HEIGHT = 170;
const DAY_SECONDS = 86_400;
const FONT = "12px system-ui, sans-serif";
/** Counts have no fractions. */
const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export const { uPlot } = /** @type {any} */ (window);

/** @type {(seconds: number, step: number) => string} */
const tickLabel = (seconds, step) => {
  const date = new Date(1000 * seconds);
  if (seconds % DAY_SECONDS) return date.toISOString().slice(11, step < 60 ? 19 : 16);
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = step < 28 * DAY_SECONDS ? { month: "short", day: "numeric" } : { month: "short", year: "numeric" };
  return date.toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });
};

/**
 * One series over time in UTC, as wide as its element and in its colour.
 * @param {object} series uPlot's options for it
 * @param {{x?: object, cursor?: object, hooks?: object}} options
 * @returns {{element: HTMLElement, plot: any}}
 */
export function timeChart(series, { x, cursor = { show: false }, hooks }) {
  const element = h("div", { class: "chart", role: "img" });
  // A canvas takes no custom property, so each colour is read from a part of the element's style.
  const colour = (/** @type {"color" | "caretColor" | "outlineColor"} */ name) => () => getComputedStyle(element)[name];
  const axis = { stroke: colour("caretColor"), font: FONT, ticks: { show: false } };
  const plot = new uPlot(
    {
      width: 300,
      height: HEIGHT,
      padding: [10, 16, 0, 0],
      legend: { show: false },
      cursor,
      hooks,
      tzDate: (/** @type {number} */ seconds) => uPlot.tzDate(new Date(1000 * seconds), "Etc/UTC"),
      scales: { x: { ...x }, y: { range: (/** @type {any[]} */ ...[, , most]) => [0, Math.max(5, 1.1 * most)] } },
      axes: [
        {
          ...axis,
          size: 30,
          space: 70,
          grid: { show: false },
          values: (/** @type {any[]} */ ...[, ticks, , , step]) =>
            ticks.map((/** @type {number} */ at) => tickLabel(at, step)),
        },
        {
          ...axis,
          incrs: WHOLE_STEPS,
          grid: { stroke: colour("outlineColor"), width: 1 },
          values: (/** @type {any} */ _, /** @type {number[]} */ ticks) => ticks.map(compact),
        },
      ],
      series: [{}, { stroke: colour("color"), points: { show: false }, ...series }],
    },
    [[], []],
    element,
  );
  new ResizeObserver(() => element.clientWidth && plot.setSize({ width: element.clientWidth, height: HEIGHT })).observe(
    element,
  );
  return { element, plot };
}

/** @param {number} value */
const compact = (value) => (value < 10_000 ? number(value) : value.toLocaleString("en", { notation: "compact" }));
