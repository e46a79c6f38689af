/** @import { Resource } from "../state/resource.js" */
/** @import { Problem } from "../service/service.js" */
import { batched, MAX_LOOKUP } from "../service/batches.js";
import { animate, h } from "./dom.js";
import { likerRow } from "./liker-row.js";
import { refOf } from "../state/resource.js";
import { retryLater } from "../service/retry.js";
import { View } from "./view.js";
import { callAs, viewer, viewerOf } from "../service/viewer.js";
import { formatAge, formatCount, translate } from "./texts.js";

const MORE = 20;
const CLOCK_MS = 15_000;
const NONE = { likers: [], count: 0 };

export class Likers extends View {
  #list = h("ol", { part: "list", tabindex: "-1" });
  #more = h("button", { part: "more", hidden: "" });
  /** In place of the button, once the list is as long as it gets. */
  #rest = h("p", { part: "rest", hidden: "" });
  /** @type {Map<string, HTMLElement>} By the liker's JSON, so that a row which has not changed keeps its picture. */
  #rows = new Map();
  /** @type {Resource | undefined} Whose likers the rows are. */
  #listed;
  #extra = 0;
  #clockTimer = 0;
  /** The state that the last request was made in. */
  #requestedState = "";
  /** Who was refused this list, with which token, and so need not ask again. */
  #refusedViewer = "";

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
    const requestViewer = JSON.stringify(viewer);
    /** @type {(list: Likers, i: number) => boolean} */
    const current = (list, i) => list.shown === shown[i] && JSON.stringify(viewer) === requestViewer;
    try {
      const body = { resources: shown.map(refOf), likers: lists[0].#query };
      const { items } = await callAs(viewerOf(shown[0].rules), "lookup", body);
      lists.forEach((list, i) => current(list, i) && list.#fill(items[i].error ? NONE : items[i]));
    } catch (problem) {
      lists.forEach((list, i) => current(list, i) && list.#refused(/** @type {Problem} */ (problem)));
    }
  }

  constructor() {
    super();
    this.root.append(this.#list, this.#more, this.#rest);
    this.#more.onclick = () => {
      this.#extra += MORE;
      Likers.#refresh(this);
    };
  }

  connectedCallback() {
    super.connectedCallback();
    this.#clockTimer = setInterval(() => this.#renderTimes(), CLOCK_MS);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#clockTimer);
    this.#requestedState = "";
  }

  get #query() {
    const limit = Math.min((Number(this.getAttribute("limit")) || 5) + this.#extra, MAX_LOOKUP);
    return { limit, order: this.getAttribute("order") ?? "newest" };
  }

  /** @param {Resource} resource */
  render(resource) {
    if (resource !== this.#listed) {
      this.#listed = resource;
      this.#refusedViewer = "";
      this.#clear();
    }
    if (resource.problem?.reason) this.#clear();
    const state = JSON.stringify([resource.summary?.version, viewer, this.#query]);
    if (
      !resource.readable ||
      document.hidden ||
      state === this.#requestedState ||
      this.#refusedViewer === JSON.stringify(viewer)
    )
      return;
    this.#requestedState = state;
    Likers.#refresh(this);
  }

  /** @param {{likers: Api.Liker[], count: number, reactions?: Record<string, number>}} item */
  #fill({ likers, count, reactions = {} }) {
    const rules = /** @type {Api.Type} */ (this.shown?.rules);
    const { limit, order } = this.#query;
    for (const reaction in reactions) {
      if (viewer.token && rules.perUser === 1 && rules.privateReactions.includes(reaction))
        count -= reactions[reaction];
    }
    const unlisted = likers.length < limit ? 0 : Math.max(count - limit, 0);
    const known = this.#rows;
    this.#rows = new Map();
    likers.forEach((liker, i) => {
      const key = JSON.stringify(liker);
      const row = known.get(key) ?? likerRow(liker, this, rules);
      row.part.toggle("newest", i === (order === "newest" ? 0 : likers.length + unlisted - 1));
      this.#rows.set(key, row);
    });
    this.#list.replaceChildren(...this.#rows.values());
    this.#rows.forEach((row, key) => {
      if (known.size && !known.has(key)) animate(row, { opacity: [0, 1], translate: ["0 -.6em", "0"] });
    });
    const canGrow = unlisted > 0 && limit < MAX_LOOKUP;
    if (!canGrow && this.root.activeElement === this.#more) this.#list.focus({ preventScroll: true });
    this.#more.hidden = !canGrow;
    this.#rest.hidden = canGrow || !unlisted;
    this.#more.textContent = this.#rest.textContent = translate(this, "more", formatCount(this, unlisted));
    this.#renderTimes();
  }

  /** @param {Problem} problem */
  #refused(problem) {
    if (problem.temporary) {
      this.#requestedState = "";
      retryLater();
    } else {
      this.#clear();
      if (problem.status !== 400) this.#refusedViewer = JSON.stringify(viewer);
    }
    this.report(problem);
  }

  #clear() {
    this.#requestedState = "";
    this.#extra = 0;
    this.#fill(NONE);
  }

  #renderTimes() {
    for (const time of this.#list.querySelectorAll("time")) time.textContent = formatAge(this, time.dateTime);
  }
}
