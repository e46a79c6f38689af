import { h, number, time } from "../../dom.js";
import { resourceLink, userLink } from "../links.js";
import { PagedList } from "./paged-list.js";
import { tag } from "./rows.js";

/** @type {Record<string, string>} */
const VERBS = { like: "liked", unlike: "unliked", react: "reacted to" };

/** @typedef {"owner" | "parent" | "base" | "scope" | "createdAt" | "locked" | "trashed"} Attribute */

/** @type {[name: Attribute, whenSet: (value: any) => (Node | string)[], whenCleared: string][]} */
const ATTRIBUTES = [
  ["locked", () => ["is locked"], "is unlocked"],
  ["trashed", () => ["is trashed"], "is restored"],
  ["owner", (owner) => ["has the owner ", userLink(owner)], "has no owner"],
  ["parent", (parent) => ["has the parent ", h("bdi", {}, parent)], "has no parent"],
  ["base", (base) => [`has a base of ${number(base)}`], "has no base"],
  ["scope", (scope) => ["has the scope ", h("bdi", {}, scope)], "has no scope"],
  ["createdAt", (createdAt) => ["was posted at ", time(createdAt)], "has no time of posting"],
];

/**
 * @param {string} filter of the log, as a query
 * @param {{none?: string, firstPage?: number}} [options]
 */
export const changeList = (filter, options) =>
  new PagedList({
    route: () => `events?order=newest${filter}`,
    cursorName: "after",
    cells,
    timeOf: ({ at }) => at,
    userOf: ({ user }) => user,
    none: "No changes within the log's retention.",
    ...options,
  });

/** @type {(change: Api.Change, older: Api.Change[]) => (Node | string)[]} */
const cells = (change, older) => {
  const { op, user, reaction, source } = change;
  const what =
    op === "owner"
      ? [resourceLink(change), h("span", { class: "words" }, ...attributeWords(change, older))]
      : [
          user === null ? h("i", {}, "an erased user") : userLink(user),
          h("span", { class: "muted" }, VERBS[op] ?? op),
          resourceLink(change),
        ];
  const tags = [reaction !== "like" && reaction, source !== "user" && source];
  return [...what, ...tags.map((text) => (text ? tag(text) : "")), time(change.at)];
};

/**
 * The log gives all attributes as they then stood. So this says what differs from the resource's entry before, or, if
 * that is not at hand, what is set.
 * @type {(change: Api.Change, older: Api.Change[]) => (Node | string)[]}
 */
const attributeWords = (change, older) => {
  const before = older.find(({ op, type, id }) => op === "owner" && type === change.type && id === change.id);
  const phrases = ATTRIBUTES.filter(([name]) => (before ? before[name] !== change[name] : change[name])).map(
    ([name, whenSet, whenCleared]) => (change[name] ? whenSet(change[name]) : [whenCleared]),
  );
  if (!phrases.length) return [before ? "has its attributes as before" : "now has no attributes"];
  return [before ? "" : "after a change of attributes ", ...phrases.flatMap((words, i) => [i ? ", " : "", ...words])];
};
