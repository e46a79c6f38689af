import { h, number, svg } from "../dom.js";

const SPAN_MS = 120_000;
/** Readings further apart than this are not joined: the service was away, or the tab was. */
const GAP_MS = 5000;

/** The last two minutes of one reading, in a card that has a heading and a place for the present value. */
export class LiveChart {
  /** @type {{at: number, value: number}[]} */
  #points = [];
  #area = svg("path", { class: "area" });
  #line = svg("path", { class: "line" });
  #ceiling = h("span", { class: "ceiling" });
  #plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" }, this.#area, this.#line);
  #currentValue;
  #unit;

  /**
   * @param {HTMLElement} card
   * @param {string} unit
   */
  constructor(card, unit) {
    this.#currentValue = /** @type {HTMLElement} */ (card.querySelector("b"));
    this.#unit = unit;
    const axis = h("div", { class: "axis" }, h("span", {}, "2 min ago"), h("span", {}, "now"));
    card.append(h("div", { class: "chart" }, this.#ceiling, this.#plot, axis));
    this.add(null);
  }

  /** @param {number | null} value null when there is no reading */
  add(value) {
    const now = performance.now();
    this.#points = this.#points.filter(({ at }) => now - at < SPAN_MS);
    if (value !== null) this.#points.push({ at: now, value });
    const peak = Math.max(0, ...this.#points.map((point) => point.value));
    const ceiling = roundUp(peak);
    this.#currentValue.textContent = value === null ? "–" : number(value) + this.#unit;
    this.#ceiling.textContent = number(ceiling) + this.#unit;
    this.#plot.ariaLabel = `The last two minutes, with a peak of ${number(peak)}${this.#unit}`;
    this.#draw(now, ceiling);
  }

  /**
   * @param {number} now
   * @param {number} ceiling
   */
  #draw(now, ceiling) {
    /** @type {number[][][]} */
    const runs = [];
    this.#points.forEach(({ at, value }, i) => {
      if (i === 0 || at - this.#points[i - 1].at > GAP_MS) runs.push([]);
      runs.at(-1)?.push([100 - (100 * (now - at)) / SPAN_MS, 100 - (100 * value) / ceiling]);
    });
    this.#line.setAttribute("d", runs.map((run) => `M${run.join(" ")}`).join(""));
    this.#area.setAttribute("d", runs.map((run) => `M${run.join(" ")}V100H${run[0][0]}z`).join(""));
  }
}

/** @param {number} peak The next of 5, 10, 20, 50, 100 and so on. */
export function roundUp(peak) {
  const minimum = Math.max(peak, 5);
  const decade = 10 ** Math.floor(Math.log10(minimum));
  return decade * ([1, 2, 5].find((step) => step * decade >= minimum) ?? 10);
}
