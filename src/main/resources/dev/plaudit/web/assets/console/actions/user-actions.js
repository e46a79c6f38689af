/** @import { Action, State } from "./carry-out.js" */
import { plural, quoted } from "../../dom.js";
import { call, path } from "../../service.js";
import { userLink } from "../links.js";
import { blocksOf } from "../marks.js";

/** @typedef {(user: string) => Action} UserAction */

/** @type {(user: string) => Promise<Api.User>} */
export const readUser = (user) => call(path`users/${user}`);

/** @param {string} user */
const likesOf = async (user) => plural((await readUser(user)).given, "like");

/** @param {Api.User} totals */
const standing = ({ given, fresh }) =>
  fresh
    ? `They have ${plural(given, "like")} now.`
    : "MySQL is behind, so it cannot tell yet how many likes they have.";

/** @type {(user: string) => Promise<State>} For work whose end no read can show. */
const progressOf = async (user) => ({ isDone: false, text: standing(await readUser(user)) });

/** @type {UserAction} */
export const block = (user) => ({
  label: "Block",
  consequence: async () =>
    `Their new likes and reactions will be refused. Their ${await likesOf(user)} will stay. You can restore them.`,
  step: () => call(path`admin/users/${user}/block`, {}, "PUT"),
  outcome: () => "Blocked.",
  readBack: async () => {
    const [found] = await blocksOf([user]);
    return { isDone: !!found, text: found ? "Blocked." : "They are not blocked." };
  },
});

/** @type {UserAction} */
export const hide = (user) => ({
  label: "Hide",
  consequence: async () =>
    `They will be blocked, and their ${await likesOf(user)} will leave every count, list and total. You can restore them.`,
  step: () => call(path`admin/users/${user}/block`, { hide: true }, "PUT"),
  counted: "hidden",
  outcome: (likes) => `Blocked, and hid ${likes}.`,
  readBack: async () => {
    const [[found], totals] = await Promise.all([blocksOf([user]), readUser(user)]);
    if (found?.hide && totals.fresh && !totals.given) return { isDone: true, text: "Blocked, and hid their likes." };
    return { isDone: false, text: `They are ${found ? "" : "not "}blocked. ${standing(totals)}` };
  },
});

/** @type {UserAction} */
export const restore = (user) => ({
  label: "Restore",
  consequence: () =>
    "They will be able to like again, and any hidden likes will come back with their reactions and times.",
  step: () => call(path`admin/users/${user}/block`, undefined, "DELETE"),
  counted: "restored",
  outcome: (likes) => `Unblocked, and restored ${likes}.`,
  readBack: async () => {
    const totals = await readUser(user);
    return { isDone: false, text: `They are ${totals.blocked ? "still blocked" : "unblocked"}. ${standing(totals)}` };
  },
});

/** @type {UserAction} */
export const merge = (user) => ({
  label: "Merge",
  consequence: async () =>
    `Their ${await likesOf(user)} and what they own will go to another user. Where both liked a resource, that user's like stays. This cannot be undone.`,
  asks: { label: "User to move them to" },
  describe: async (into) => [quoted(into), ` has given ${await likesOf(into)}.`],
  step: (into) => call(path`admin/users/${user}/merge`, { into }),
  counted: "moved",
  outcome: (likes, into) => [`Moved ${likes} to `, userLink(into), "."],
  readBack: () => progressOf(user),
});

/** @type {UserAction} */
export const erase = (user) => ({
  label: "Erase",
  consequence: async () =>
    `Their ${await likesOf(user)}, any hidden ones, their profile and their ownerships will be deleted, and their id will leave the log. This cannot be undone.`,
  step: () => call(path`admin/users/${user}`, undefined, "DELETE"),
  counted: "removed",
  outcome: (likes) => `Erased ${likes}.`,
  readBack: () => progressOf(user),
});
