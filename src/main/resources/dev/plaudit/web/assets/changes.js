import { byId, h, time } from "./dom.js";
import { resourceLink, userLink } from "./lookup.js";
import { call, path, messageOf, ApiError, repeat } from "./service.js";

const SHOWN = 10;
const PAGE = 200;

/** @type {Record<string, string>} */
const VERBS = { like: "liked", unlike: "unliked", react: "reacted to", owner: "now owns" };

/** @param {(change: Api.Change) => void} onChange */
export function followChanges(onChange) {
  const list = byId("changes");
  /** @type {string | undefined} */
  let cursor;
  repeat(500, async () => {
    try {
      const { items, next, more } = await readLog(cursor);
      // The first page of a long log holds only old changes.
      const recent = more && !cursor ? [] : items;
      // A busy log grows faster than it can be paged, so skip to its end.
      cursor = more ? "now" : next;
      recent.forEach(onChange);
      list.prepend(...recent.slice(-SHOWN).reverse().map(row));
      [...list.children].slice(SHOWN).forEach((old) => old.remove());
      byId("changes-note").textContent = list.children.length ? "" : "Changes appear here as they reach MySQL.";
    } catch (failure) {
      if (failure instanceof ApiError && failure.status === 410) cursor = "now";
      byId("changes-note").textContent = messageOf(failure);
    }
  });
}

/**
 * @param {string | undefined} cursor
 * @returns {Promise<{items: Api.Change[], next: string, more: boolean}>}
 */
const readLog = (cursor) =>
  call(cursor ? path`events?after=${cursor}&limit=${PAGE}&wait=10` : path`events?limit=${PAGE}`);

/** @param {Api.Change} change */
function row(change) {
  const { op, reaction } = change;
  const who = op === "owner" ? change.owner : change.user;
  return h(
    "li",
    {},
    who === null ? h("i", {}, op === "owner" ? "nobody" : "an erased user") : userLink(who),
    h("span", { class: "muted" }, VERBS[op] ?? op),
    resourceLink(change),
    reaction && reaction !== "like" ? h("span", { class: "tag" }, reaction) : "",
    time(change.at),
  );
}
