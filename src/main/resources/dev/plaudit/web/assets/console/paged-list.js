import { button, h, time } from "../dom.js";
import { call, path } from "../service.js";
import { Loading, STALE } from "./loading.js";

const PAGE = 100;

/**
 * A list that loads its first page at once, and each further one on request.
 * @template T
 * @param {string} route with a query
 * @param {string} cursorName
 * @param {(item: T) => HTMLElement} row
 * @param {string} none what to say if it is empty
 */
export function pagedList(route, cursorName, row, none) {
  const list = h("ol", { class: "rows", tabindex: "-1" });
  const loading = new Loading();
  let cursor = "";
  const load = () =>
    loading.run(call(`${route}&limit=${PAGE}${cursor}`), (/** @type {Api.Page<T>} */ { items, next, fresh }) => {
      list.append(...items.map(row));
      if (next === null && more.matches(":focus")) list.focus({ preventScroll: true });
      more.hidden = next === null;
      cursor = path`&${cursorName}=${next ?? ""}`;
      if (fresh === false) return STALE;
      if (next === null) return list.children.length ? "" : none;
      return items.length ? "" : "None so far. There is more to search.";
    });
  const more = button("Show more", load, { hidden: "" });
  load();
  return h("div", {}, list, loading.element, more);
}

/** @type {(like: Api.Like, ...subject: (Node | string)[]) => HTMLElement} */
export const likeRow = ({ reaction, chosen = { [reaction]: 1 }, likedAt }, ...subject) => {
  const tags = Object.entries(chosen).map(([name, amount]) =>
    h("span", { class: "tag" }, amount > 1 ? `${name} × ${amount}` : name),
  );
  return h("li", {}, ...subject, ...tags, time(likedAt));
};
