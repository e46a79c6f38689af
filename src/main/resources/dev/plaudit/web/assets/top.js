import { byId, field, h, number } from "./dom.js";
import { resourceLink } from "./lookup.js";
import { call, path, messageOf, repeat } from "./service.js";

const MAX_SUGGESTED = 100;
const suggested = new Set();
let shown = "";

/**
 * Suggests a type in the console's fields. Undeclared ones become known only as their changes pass by.
 * @param {string} type
 */
export function suggestType(type) {
  if (suggested.has(type) || suggested.size >= MAX_SUGGESTED) return;
  suggested.add(type);
  byId("types").append(h("option", { value: type }));
  if (suggested.size === 1) field("top-type").value ||= type;
}

export function startTop() {
  field("top-type").onchange = field("top-window").onchange = refresh;
  repeat(5000, refresh);
}

const route = () => path`top/${field("top-type").value.trim()}?window=${field("top-window").value}&limit=10`;

async function refresh() {
  if (!field("top-type").value.trim()) return show([], "Name a type to see its most liked resources.");
  const asked = route();
  try {
    const { items } = await call(asked);
    if (asked === route()) show(items, items.length ? "" : "No likes in this period.");
  } catch (failure) {
    if (asked === route()) show([], messageOf(failure));
  }
}

/** @type {(items: (Api.Ref & {likes: number})[], note: string) => void} */
const show = (items, note) => {
  byId("top-note").textContent = note;
  // Rows that are drawn again lose the keyboard's focus.
  if (shown === JSON.stringify(items)) return;
  shown = JSON.stringify(items);
  const rows = items.map((item) => {
    const row = h("li", {}, resourceLink(item, item.id), h("b", { class: "end" }, number(item.likes)));
    row.style.setProperty("--share", `${(100 * item.likes) / items[0].likes}%`);
    return row;
  });
  byId("top").replaceChildren(...rows);
};
