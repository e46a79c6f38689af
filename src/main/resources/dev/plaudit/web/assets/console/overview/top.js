import { byId, field, h, number, redraw, time } from "../../dom.js";
import { call, path, messageOf, repeat } from "../../service.js";
import { resourceLink, userLink } from "../links.js";
import { shareRow } from "../lists/rows.js";
import { STALE } from "../loading.js";

const MAX_SUGGESTED = 100;
const TYPING_MS = 250;
const suggested = new Set();

/** @typedef {Api.Ref & {user: string, likes: number, score: number}} Leader A resource or an author. */

/** @type {{id: string, suffix: string, name: (leader: Leader) => Node}[]} */
const LISTS = [
  { id: "top", suffix: "", name: (resource) => resourceLink(resource, resource.id) },
  { id: "authors", suffix: "/owners", name: ({ user }) => userLink(user) },
];

/**
 * Suggests a type in the console's fields.
 * @param {string} type
 */
export function suggestType(type) {
  if (suggested.has(type) || suggested.size >= MAX_SUGGESTED) return;
  suggested.add(type);
  byId("types").append(h("option", { value: type }));
  if (suggested.size > 1 || field("top-type").value) return;
  field("top-type").value = type;
  byId("top-type").dispatchEvent(new Event("input"));
}

export function startTop() {
  let timer = 0;
  // Not on `change`, which comes when the field is left, and would replace the row that is being clicked.
  field("top-type").oninput = field("top-window").oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_MS);
  };
  repeat(5000, refresh);
}

const refresh = async () => byId("overview").hidden || Promise.all(LISTS.map(load));

/** @param {(typeof LISTS)[0]} list */
async function load(list) {
  const type = () => field("top-type").value.trim();
  const route = () => `${path`top/${type()}`}${list.suffix}?window=${field("top-window").value}&limit=10`;
  if (!type()) return show(list, [], "Name a type to see its leaders.");
  const asked = route();
  try {
    const { items, since, fresh } = await call(asked);
    // A window starts on the hour, so it is longer than its name.
    const period = since
      ? [items.length ? "Likes since " : "None since ", time(since), ". "]
      : [items.length ? "" : "None. "];
    if (asked === route()) show(list, items, ...period, fresh ? "" : STALE);
  } catch (failure) {
    if (asked === route()) show(list, [], messageOf(failure));
  }
}

/** @type {(list: (typeof LISTS)[0], leaders: Leader[], ...note: (Node | string)[]) => void} */
const show = ({ id, name }, leaders, ...note) => {
  byId(`${id}-note`).replaceChildren(...note);
  const most = Math.max(...leaders.map(({ likes }) => likes));
  const rows = leaders.map((leader) => {
    const { likes, score } = leader;
    const scored = score === likes ? "" : h("span", { class: "tag" }, `score ${number(score)}`);
    return shareRow(likes / most, name(leader), scored, h("b", { class: "end" }, number(likes)));
  });
  redraw(byId(id), rows);
};
