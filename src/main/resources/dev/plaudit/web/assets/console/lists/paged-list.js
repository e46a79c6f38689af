import { button, h, number, redraw } from "../../dom.js";
import { call, mayModerate, path } from "../../service.js";
import { Loading, STALE } from "../loading.js";
import { refreshedBy } from "../refresh.js";
import { Selection } from "./selection.js";
import { SpanForm } from "./span-form.js";

const PAGE = 100;
/** How many pages one click reads, to find the start of a span or to tick all of it. */
const MAX_PAGES = 20;

/**
 * @template T
 * @typedef {object} Source
 * @property {() => string} route with a query, newest first
 * @property {(item: T, older: T[]) => (Node | string)[]} cells
 * @property {(item: T) => string} timeOf
 * @property {(item: T) => string | null} [userOf] for a list whose users can be ticked
 * @property {string} none what to say if it is empty
 * @property {string} [cursorName]
 * @property {boolean} [takesStart] whether the route can start at a time
 * @property {number} [firstPage] its length
 */

/**
 * A list that loads its first page at once and further ones on request, of all time or of a span.
 * @template T
 */
export class PagedList {
  spanForm = new SpanForm(() => this.restart());
  #list = h("ol", { class: "rows", tabindex: "-1" });
  #loading = new Loading();
  #more = button("Show more", () => this.#load(), { hidden: "" });
  #tickAll = button("Tick all", () => this.#load(true));
  /** @type {T[]} */
  items = [];
  /** @type {string | null} Empty at the start, and null at the end. */
  #cursor = "";
  #selection;
  #source;

  /** @param {Source<T>} source */
  constructor(source) {
    this.#source = source;
    this.#selection = source.userOf && mayModerate() ? new Selection(this.#list, this.#tickAll) : undefined;
    const parts = [this.spanForm.element, this.#selection?.bar ?? "", this.#list, this.#loading.element, this.#more];
    this.element = refreshedBy(h("div", {}, ...parts), () => this.#reload());
    this.#reload();
  }

  /** For another route or span, in which the users who were ticked may not be. */
  restart() {
    this.#selection?.set([...this.#selection.users], false);
    this.#reload();
  }

  /** Shows the newest items, unless someone is working with those that are there. */
  async follow() {
    const isIdle = () =>
      !this.spanForm.isSet && !this.#selection?.users.size && this.items.length <= (this.#source.firstPage ?? PAGE);
    if (isIdle())
      await this.#loading.run(this.#read("", false), (page) => (isIdle() ? this.#show(page, true) : ""), true);
  }

  #reload() {
    this.#cursor = "";
    this.items = [];
    this.#list.replaceChildren();
    this.#more.hidden = true;
    this.#tickAll.textContent = this.spanForm.isSet ? "Tick all in this span" : "Tick all shown";
    this.#load();
  }

  #load(ticksAll = false) {
    const cursor = this.#cursor;
    if (cursor === null || (ticksAll && !this.spanForm.isSet)) return this.#selection?.tickShown();
    this.#loading.run(this.#read(cursor, ticksAll), (page) => {
      const note = this.#show(page, !cursor);
      if (!ticksAll) return note;
      this.#selection?.tickShown();
      return page.next === null
        ? note
        : `The span goes on past these ${number(this.items.length)}. Tick all again for more.`;
    });
  }

  /**
   * @param {string} cursor
   * @param {boolean} wantsAll of the span
   * @returns {Promise<Api.Page<T>>}
   */
  async #read(cursor, wantsAll) {
    const { route, timeOf, cursorName = "cursor", takesStart, firstPage = PAGE } = this.#source;
    const { span, isSet } = this.spanForm;
    const start = takesStart && isFinite(span.to) ? `&start=${new Date(span.to).toISOString()}` : "";
    const query = `${route()}&limit=${cursor || isSet ? PAGE : firstPage}${start}`;
    /** @type {Api.Page<T>} */
    const found = { items: [], next: cursor };
    for (let pages = 0; pages < MAX_PAGES && found.next !== null && (wantsAll || !found.items.length); pages++) {
      /** @type {Api.Page<T>} */
      const { items, next, fresh } = await call(query + (found.next ? path`&${cursorName}=${found.next}` : ""));
      const times = items.map((item) => Date.parse(timeOf(item)));
      found.items.push(...items.filter((_, i) => times[i] >= span.from && times[i] < span.to));
      found.next = (times.at(-1) ?? Infinity) < span.from ? null : next;
      found.fresh = fresh;
      if (!isSet) break;
    }
    return found;
  }

  /**
   * @param {Api.Page<T>} page
   * @param {boolean} isFirst
   */
  #show({ items, next, fresh }, isFirst) {
    const { cells, userOf, none } = this.#source;
    const rows = items.map((item, i) =>
      h("li", {}, (userOf && this.#selection?.checkbox(userOf(item))) ?? "", ...cells(item, items.slice(i + 1))),
    );
    if (!isFirst) this.#list.append(...rows);
    else if (!redraw(this.#list, rows)) return "";
    this.items = isFirst ? items : [...this.items, ...items];
    if (next === null && this.#more.matches(":focus")) this.#list.focus({ preventScroll: true });
    this.#more.hidden = next === null;
    this.#cursor = next;
    if (fresh === false) return STALE;
    if (next === null) return this.items.length ? "" : this.spanForm.isSet ? "None in this span." : none;
    return items.length ? "" : "None so far. There is more to search.";
  }
}
