/** @import { Resource } from "./resource.js" */
/** @import { Problem } from "./service.js" */
import { batched, MAX_LOOKUP } from "./batches.js";
import { animate, h } from "./dom.js";
import { likerRow } from "./liker-row.js";
import { refOf } from "./resource.js";
import { retryLater } from "./retry.js";
import { View } from "./view.js";
import { callAs, viewer, viewerOf } from "./viewer.js";
import { ago, figure, word } from "./words.js";

const MORE = 20;
const CLOCK_MS = 15_000;

export class Likers extends View {
  #list = h("ol", { part: "list" });
  #more = h("button", { part: "more", hidden: "" });
  /** @type {Map<string, HTMLElement>} By the liker's JSON, so that a row which has not changed keeps its picture. */
  #rows = new Map();
  /** @type {Resource | undefined} Whose likers the rows are. */
  #listed;
  #extra = 0;
  #clock = 0;
  /** The state that the last request was made in. */
  #asked = "";
  /** @type {Api.Viewer | undefined} Who was refused this list, and so need not ask again. */
  #barred;

  /** However fast the counts move, a page reads its lists once a second. Rights go by type, and so do the calls. */
  static #refresh = batched(1000, (/** @type {Likers[]} */ lists) => {
    const groups = Map.groupBy(
      lists.filter((list) => list.shown),
      (list) => JSON.stringify([list.shown?.type, list.#query]),
    );
    return Promise.all([...groups.values()].map(Likers.#load));
  });

  /** @param {Likers[]} lists */
  static async #load(lists) {
    const shown = lists.map((list) => /** @type {Resource} */ (list.shown));
    const asker = viewer;
    /** @type {(list: Likers, i: number) => boolean} */
    const current = (list, i) => list.shown === shown[i] && viewer === asker;
    try {
      const body = { resources: shown.map(refOf), likers: lists[0].#query };
      const { items } = await callAs(viewerOf(shown[0].rules), "POST", "lookup", body);
      lists.forEach((list, i) => current(list, i) && list.#fill(items[i]));
    } catch (problem) {
      lists.forEach((list, i) => current(list, i) && list.#refused(/** @type {Problem} */ (problem)));
    }
  }

  constructor() {
    super();
    this.root.append(this.#list, this.#more);
    this.#more.onclick = () => {
      this.#extra += MORE;
      Likers.#refresh(this);
    };
  }

  connectedCallback() {
    super.connectedCallback();
    this.#clock = setInterval(() => this.#tellTimes(), CLOCK_MS);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#clock);
    this.#asked = "";
  }

  get #query() {
    const limit = Math.min((Number(this.getAttribute("limit")) || 5) + this.#extra, MAX_LOOKUP);
    return { limit, order: this.getAttribute("order") ?? "newest" };
  }

  /** @param {Resource} resource */
  render(resource) {
    if (resource !== this.#listed) {
      this.#listed = resource;
      this.#barred = undefined;
      this.#clear();
    }
    const state = JSON.stringify([resource.summary?.version, viewer, this.#query]);
    if (!resource.readable || document.hidden || state === this.#asked || this.#barred === viewer) return;
    this.#asked = state;
    Likers.#refresh(this);
  }

  /** @param {{likers: Api.Liker[], count: number}} item */
  #fill({ likers, count }) {
    const { limit, order } = this.#query;
    const known = this.#rows;
    this.#rows = new Map();
    likers.forEach((liker, i) => {
      const key = JSON.stringify(liker);
      const row = known.get(key) ?? likerRow(liker, this);
      row.part.toggle("newest", i === (order === "newest" ? 0 : count - 1));
      this.#rows.set(key, row);
    });
    this.#list.replaceChildren(...this.#rows.values());
    this.#rows.forEach((row, key) => {
      if (known.size && !known.has(key)) animate(row, { opacity: [0, 1], translate: ["0 -.6em", "0"] });
    });
    this.#more.hidden = count <= likers.length;
    this.#more.ariaDisabled = String(limit === MAX_LOOKUP);
    this.#more.textContent = word(this, "more").replace("#", figure(this, count - likers.length));
    this.#tellTimes();
  }

  /** @param {Problem} problem */
  #refused(problem) {
    if (problem.passing) {
      this.#asked = "";
      retryLater();
    } else {
      this.#clear();
      if (problem.status !== 400) this.#barred = viewer;
    }
    this.report(problem);
  }

  #clear() {
    this.#asked = "";
    this.#extra = 0;
    this.#fill({ likers: [], count: 0 });
  }

  #tellTimes() {
    for (const time of this.#list.querySelectorAll("time")) time.textContent = ago(this, time.dateTime);
  }
}
