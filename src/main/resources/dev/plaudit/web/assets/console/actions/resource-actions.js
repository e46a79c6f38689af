/** @import { Action, State } from "./carry-out.js" */
import { parseTime, plural, quoted } from "../../dom.js";
import { call, key, path } from "../../service.js";
import { resourceLink } from "../links.js";

/** @typedef {(summary: Api.Summary) => Action} ResourceAction */

/** @param {Api.Ref} resource */
export const routeOf = ({ type, id }) => path`resources/${type}/${id}`;

/** @type {(resource: Api.Ref) => Promise<Api.Summary>} */
export const readResource = (resource) => call(routeOf(resource));

/** @param {Api.Summary} summary Those that the key may run on it. */
export function actionsOn(summary) {
  const { may } = key.rights;
  const writes = may.includes("write") ? [lock, trash, setScope, setCreatedAt] : [];
  const admin = may.includes("admin") ? [...(summary.count ? [clearReaction] : []), merge, erase] : [];
  return [...writes, ...admin].map((action) => action(summary));
}

/** @param {Api.Ref} resource */
const likesOf = async (resource) => plural((await readResource(resource)).count, "like");

/** @type {(resource: Api.Ref) => Promise<State>} For work whose end no read can show. */
const progressOf = async (resource) => ({ isDone: false, text: `It has ${await likesOf(resource)} now.` });

/**
 * The parts of an action that sets one attribute.
 * @param {Api.Ref} resource
 * @param {"locked" | "trashed" | "scope" | "createdAt"} name
 * @param {(typed: string) => string | boolean | null} valueOf
 * @param {string} outcome
 * @returns {Pick<Action, "step" | "outcome" | "readBack">}
 */
const setting = (resource, name, valueOf, outcome) => ({
  step: (typed) => call(routeOf(resource), { [name]: valueOf(typed) }, "PATCH"),
  outcome: () => outcome,
  readBack: async (typed) =>
    ((await readResource(resource))[name] ?? null) === valueOf(typed)
      ? { isDone: true, text: `${outcome} It is in force, though MySQL has not confirmed it yet.` }
      : { isDone: false, text: "It has not taken effect." },
});

/** @type {ResourceAction} */
const lock = (summary) => ({
  label: summary.locked ? "Unlock" : "Lock",
  consequence: () =>
    summary.locked
      ? "It will take new likes and reactions again."
      : "It will refuse new likes and reactions. Those that it has stay, and their users can take them back. You can unlock it.",
  ...setting(summary, "locked", () => !summary.locked || null, summary.locked ? "Unlocked." : "Locked."),
});

/** @type {ResourceAction} */
const trash = (summary) => ({
  label: summary.trashed ? "Restore" : "Trash",
  consequence: async () =>
    summary.trashed
      ? `It will come back with its ${await likesOf(summary)}.`
      : `End users will not find it, and its ${await likesOf(summary)} will leave top lists and its owner's totals. You can restore it.`,
  ...setting(summary, "trashed", () => !summary.trashed || null, summary.trashed ? "Restored." : "Trashed."),
});

/** @type {ResourceAction} */
const setScope = (summary) => ({
  label: "Set scope",
  consequence: () => "Only end users whose token lists the scope will reach it. With none, all of them will.",
  asks: { label: "Scope", value: summary.scope, optional: true },
  ...setting(summary, "scope", (typed) => typed || null, "The scope is saved."),
});

/** @param {string} typed As the service writes a time. */
const instantOf = (typed) => new Date(parseTime(typed)).toISOString().replace("Z", "000Z");

/** @type {ResourceAction} */
const setCreatedAt = (summary) => ({
  label: "Set time of posting",
  consequence: () => "The hot sort and rankings of recent resources go by it. Leave it empty to clear it.",
  asks: {
    label: "A time in UTC, such as 2026-01-31 14:00",
    value: summary.createdAt?.slice(0, 19).replace("T", " "),
    optional: true,
  },
  ...setting(summary, "createdAt", (typed) => (typed ? instantOf(typed) : null), "The time of posting is saved."),
});

/** @type {ResourceAction} */
const clearReaction = (summary) => {
  /** @param {string} reaction */
  const holders = async (reaction) =>
    new Map(Object.entries((await readResource(summary)).reactions)).get(reaction) ?? 0;
  return {
    label: "Clear a reaction",
    consequence: () => "Everyone will lose this reaction, and keep their others. This cannot be undone.",
    asks: { label: "Reaction", choices: Object.keys(summary.reactions) },
    describe: async (reaction) => [quoted(reaction), ` is in ${plural(await holders(reaction), "like")}.`],
    step: (reaction) => call(`admin/${routeOf(summary)}${path`?reaction=${reaction}`}`, undefined, "DELETE"),
    counted: "removed",
    outcome: (likes, reaction) => ["Cleared ", quoted(reaction), ` from ${likes}.`],
    readBack: async (reaction) => ({ isDone: false, text: `It is in ${plural(await holders(reaction), "like")} now.` }),
  };
};

/** @type {ResourceAction} */
const merge = ({ type, id }) => ({
  label: "Merge",
  consequence: async () =>
    `Its ${await likesOf({ type, id })} will move to another ${type}. A user who liked both keeps the like there. This cannot be undone.`,
  asks: { label: "Id to move them to" },
  describe: async (into) => [quoted(into), ` has ${await likesOf({ type, id: into })}.`],
  step: (into) => call(`admin/${routeOf({ type, id })}/merge`, { into }),
  counted: "moved",
  outcome: (likes, into) => [`Moved ${likes} to `, resourceLink({ type, id: into }, into), "."],
  readBack: () => progressOf({ type, id }),
});

/** @type {ResourceAction} */
const erase = (summary) => ({
  label: "Erase",
  consequence: async () =>
    `Its ${await likesOf(summary)} and its attributes will be deleted from every count, list and total. This cannot be undone.`,
  step: () => call(`admin/${routeOf(summary)}`, undefined, "DELETE"),
  counted: "removed",
  outcome: (likes) => `Erased ${likes}.`,
  readBack: () => progressOf(summary),
});
