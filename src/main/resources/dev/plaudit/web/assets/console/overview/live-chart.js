import { number } from "../../dom.js";
import { timeChart } from "../chart.js";

const SPAN_SECONDS = 120;
/** Readings further apart than this are not joined: the tab was hidden. */
const GAP_SECONDS = 5;

/** The last two minutes of one reading, in a card that has a heading and a place for the present value. */
export class LiveChart {
  /** @type {{at: number, value: number | null}[]} */
  #points = [];
  #chart = timeChart({ width: 2 }, { x: { range: () => [Date.now() / 1000 - SPAN_SECONDS, Date.now() / 1000] } });
  #currentValue;
  #unit;

  /**
   * @param {HTMLElement} card
   * @param {string} unit
   */
  constructor(card, unit) {
    this.#currentValue = /** @type {HTMLElement} */ (card.querySelector("b"));
    this.#unit = unit;
    card.append(this.#chart.element);
    this.add(null);
  }

  /** @param {number | null} value null when there is no reading */
  add(value) {
    const now = Date.now() / 1000;
    this.#points = this.#points.filter(({ at }) => now - at < SPAN_SECONDS);
    if (now - (this.#points.at(-1)?.at ?? now) > GAP_SECONDS) this.#points.push({ at: now - 1, value: null });
    this.#points.push({ at: now, value });
    const values = this.#points.map((point) => point.value);
    const peak = Math.max(...values.map(Number));
    this.#currentValue.textContent = value === null ? "–" : number(value) + this.#unit;
    this.#chart.element.ariaLabel = `The last two minutes, with a peak of ${number(peak)}${this.#unit}`;
    this.#chart.plot.setData([this.#points.map(({ at }) => at), values]);
  }
}
