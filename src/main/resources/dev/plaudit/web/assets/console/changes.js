import { byId, h, number, redraw, time } from "../dom.js";
import { call, messageOf, repeat } from "../service.js";
import { resourceLink, userLink } from "./links.js";
import { pagedList } from "./paged-list.js";
import { section } from "./subject.js";

/** @type {Record<string, string>} */
const VERBS = { like: "liked", unlike: "unliked", react: "reacted to" };

/** @param {(change: Api.Change) => void} onChange */
export function followChanges(onChange) {
  repeat(1000, async () => {
    if (byId("overview").hidden) return;
    try {
      /** @type {Api.Page<Api.Change>} */
      const { items } = await call("events?order=newest&limit=10");
      items.forEach(onChange);
      redraw(byId("changes"), items.map(changeRow));
      byId("changes-note").textContent = items.length ? "" : "Changes appear here as they reach MySQL.";
    } catch (failure) {
      byId("changes-note").textContent = messageOf(failure);
    }
  });
}

/** @param {string} filter of the log, as a query */
export const logSection = (filter) =>
  section(
    "Log",
    pagedList(`events?order=newest&${filter}`, "after", changeRow, "No changes within the log's retention."),
  );

/** @param {Api.Change} change */
function changeRow(change) {
  const { op, user, reaction, source } = change;
  const what =
    op === "owner"
      ? [resourceLink(change), h("span", { class: "muted" }, "now has"), ...attributesOf(change)]
      : [
          user === null ? h("i", {}, "an erased user") : userLink(user),
          h("span", { class: "muted" }, VERBS[op] ?? op),
          resourceLink(change),
        ];
  const tags = [reaction !== "like" && reaction, source !== "user" && source];
  return h("li", {}, ...what, ...tags.map((text) => (text ? h("span", { class: "tag" }, text) : "")), time(change.at));
}

/** @param {Api.Change} change */
function attributesOf({ owner, parent, base, locked }) {
  const others = [parent && `parent ${parent}`, base && `base ${number(base)}`, locked && "a lock"].filter(Boolean);
  return [
    ...(owner === null ? ["no owner"] : ["the owner", userLink(owner)]),
    h("bdi", {}, others.map((text) => `and ${text}`).join(" ")),
  ];
}
