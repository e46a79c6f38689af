/** @import { Span } from "../lists/span-form.js" */
import { button, h, plural } from "../../dom.js";
import { call } from "../../service.js";
import { timeChart, uPlot } from "../chart.js";
import { Loading, STALE } from "../loading.js";
import { refreshedBy } from "../refresh.js";
import { section } from "./subject.js";

const STEP_MS = { hour: 3600_000, day: 86_400_000 };
/** How far back the service keeps hours. */
const HOURS_KEPT_MS = 31 * STEP_MS.day;
/** A bar may be thinner than a pointer can hit, so the highest within this many pixels is taken. */
const REACH_PX = 10;
const BUSIEST = 3;

/** @type {Record<string, {step: "hour" | "day", steps: number}>} */
const PERIODS = {
  "48 hours": { step: "hour", steps: 48 },
  "7 days by the hour": { step: "hour", steps: 7 * 24 },
  "30 days by the hour": { step: "hour", steps: 30 * 24 },
  "90 days": { step: "day", steps: 90 },
  "A year": { step: "day", steps: 365 },
  "1,000 days": { step: "day", steps: 1000 },
};

/** Standing likes by when they were given, for a period that can be chosen and moved back. */
export class SeriesChart {
  #choice = /** @type {HTMLSelectElement} */ (
    h("select", { "aria-label": "Period of the chart" }, ...Object.keys(PERIODS).map((name) => h("option", {}, name)))
  );
  #earlier = button("Earlier", () => this.#move(this.#earlier, 1));
  #later = button("Later", () => this.#move(this.#later, -1));
  #caption = h("p", { class: "muted" });
  #busiest = h("div", { class: "actions" });
  #loading = new Loading();
  #periodsBack = 0;
  #summary = "";
  /** @type {{from: number, likes: number}[]} */
  #steps = [];
  #chart;
  #route;
  #onPick;

  /**
   * @param {string} title
   * @param {string} route of a resource or a user
   * @param {(span: Span) => void} [onPick] is given the step whose bar is clicked
   */
  constructor(title, route, onPick) {
    this.#route = route;
    this.#onPick = onPick;
    this.#chart = timeChart(
      {
        width: 0,
        paths: uPlot.paths.bars({ size: [0.8, 40, 2] }),
        fill: () => getComputedStyle(this.#chart.element).color,
      },
      {
        x: {
          range: (/** @type {any[]} */ ...[, first, last]) => [first - this.#stepMs / 2000, last + this.#stepMs / 2000],
        },
        cursor: {
          x: false,
          y: false,
          drag: { x: false },
          dataIdx: (/** @type {any} */ plot) => this.#stepAt(plot.cursor.left),
        },
        hooks: { setCursor: [(/** @type {any} */ plot) => this.#point(this.#stepAt(plot.cursor.left))] },
      },
    );
    const { element, plot } = this.#chart;
    element.classList.toggle("picks", !!onPick);
    element.addEventListener(
      "click",
      ({ clientX }) => this.#pick(this.#stepAt(clientX - plot.over.getBoundingClientRect().left)),
      true,
    );
    this.#choice.value = "30 days by the hour";
    this.#choice.onchange = () => this.#move(this.#choice, -this.#periodsBack);
    const content = h("div", {}, this.#caption, element, this.#busiest, this.#loading.element);
    const controls = h("div", { class: "row" }, this.#earlier, this.#later, this.#choice);
    this.element = refreshedBy(section(title, content, controls), () => this.#load());
    this.#load();
  }

  get #period() {
    return PERIODS[this.#choice.value];
  }

  get #stepMs() {
    return STEP_MS[this.#period.step];
  }

  /**
   * @param {HTMLElement} control
   * @param {number} periods
   */
  #move(control, periods) {
    if (control.ariaDisabled === "true") return;
    this.#periodsBack += periods;
    this.#load();
  }

  #load() {
    const { step, steps } = this.#period;
    const length = steps * this.#stepMs;
    const to = (Math.floor(Date.now() / this.#stepMs) + 1) * this.#stepMs - this.#periodsBack * length;
    this.#earlier.ariaDisabled = String(to - 2 * length < (step === "hour" ? Date.now() - HOURS_KEPT_MS : 0));
    this.#earlier.title = step === "hour" ? "Hours reach back 31 days. Choose days to go further." : "";
    this.#later.ariaDisabled = String(!this.#periodsBack);
    const [first, last] = [to - length, to].map((ms) => new Date(ms).toISOString());
    this.#loading.run(
      call(`${this.#route}/series?step=${step}&from=${first}&to=${last}&fresh=true`),
      ({ items, fresh }) => {
        this.#show(items.map((/** @type {any} */ { start, likes }) => ({ from: Date.parse(start), likes })));
        return fresh ? "" : STALE;
      },
    );
  }

  /** @param {{from: number, likes: number}[]} steps */
  #show(steps) {
    this.#steps = steps;
    const total = plural(
      steps.reduce((sum, { likes }) => sum + likes, 0),
      "like",
    );
    this.#summary = `${total} from ${this.#label(0)} to ${this.#label(steps.length - 1)} UTC`;
    this.#chart.element.ariaLabel = `${total} in this period`;
    this.#chart.plot.setData([steps.map(({ from }) => from / 1000), steps.map(({ likes }) => likes)]);
    this.#point(null);
    const busiest = [...steps.keys()].filter((i) => steps[i].likes).sort((a, b) => steps[b].likes - steps[a].likes);
    const buttons = busiest.slice(0, BUSIEST).map((i) => button(this.#describe(i), () => this.#pick(i)));
    this.#busiest.replaceChildren(
      ...(this.#onPick && buttons.length ? [h("span", { class: "muted" }, "Busiest"), ...buttons] : []),
    );
  }

  /** @param {number} left in pixels */
  #stepAt(left) {
    if (left < 0) return null;
    const [first, last] = [left - REACH_PX, left + REACH_PX].map((x) => this.#chart.plot.posToIdx(x));
    const likes = this.#steps.slice(first, last + 1).map((step) => step.likes);
    return Math.max(...likes) > 0 ? first + likes.indexOf(Math.max(...likes)) : null;
  }

  /** @param {number | null} i */
  #point(i) {
    this.#caption.textContent = i === null ? this.#summary : this.#describe(i);
  }

  /** @param {number | null} i */
  #pick(i) {
    if (i !== null) this.#onPick?.({ from: this.#steps[i].from, to: this.#steps[i].from + this.#stepMs });
  }

  /** @param {number} i */
  #label(i) {
    return new Date(this.#steps[i].from)
      .toISOString()
      .slice(0, this.#period.step === "day" ? 10 : 16)
      .replace("T", " ");
  }

  /** @param {number} i */
  #describe(i) {
    return `${this.#label(i)} UTC: ${plural(this.#steps[i].likes, "like")}`;
  }
}
