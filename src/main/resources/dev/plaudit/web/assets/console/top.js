import { byId, field, h, number, redraw, time } from "../dom.js";
import { call, path, messageOf, repeat } from "../service.js";
import { resourceLink } from "./links.js";
import { STALE } from "./loading.js";

const MAX_SUGGESTED = 100;
const suggested = new Set();

/**
 * Suggests a type in the console's fields.
 * @param {string} type
 */
export function suggestType(type) {
  if (suggested.has(type) || suggested.size >= MAX_SUGGESTED) return;
  suggested.add(type);
  byId("types").append(h("option", { value: type }));
  if (suggested.size === 1) field("top-type").value ||= type;
}

export function startTop() {
  field("top-type").onchange = field("top-window").onchange = () => {
    show([], "Working…");
    refresh();
  };
  repeat(5000, refresh);
}

const route = () => path`top/${field("top-type").value.trim()}?window=${field("top-window").value}&limit=10`;

async function refresh() {
  if (!field("top-type").value.trim()) return show([], "Name a type to see its most liked resources.");
  const asked = route();
  try {
    const { items, since, fresh } = await call(asked);
    // A window starts on the hour, so it is longer than its name.
    const period = since
      ? [items.length ? "Likes since " : "No likes since ", time(since), ". "]
      : [items.length ? "" : "No likes. "];
    if (asked === route()) show(items, ...period, fresh ? "" : STALE);
  } catch (failure) {
    if (asked === route()) show([], messageOf(failure));
  }
}

/** @type {(items: (Api.Ref & {likes: number})[], ...note: (Node | string)[]) => void} */
const show = (items, ...note) => {
  byId("top-note").replaceChildren(...note);
  const rows = items.map((item) => {
    const row = h("li", {}, resourceLink(item, item.id), h("b", { class: "end" }, number(item.likes)));
    row.style.setProperty("--share", `${(100 * item.likes) / items[0].likes}%`);
    return row;
  });
  redraw(byId("top"), rows);
};
