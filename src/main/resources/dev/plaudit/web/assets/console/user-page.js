/** @import { Action } from "./actions.js" */
import { h, number, plural } from "../dom.js";
import { call, key, path } from "../service.js";
import { actionButton, untilDone } from "./actions.js";
import { logSection } from "./changes.js";
import { resourceLink } from "./links.js";
import { STALE } from "./loading.js";
import { likeRow, pagedList } from "./paged-list.js";
import { seriesSection } from "./series-chart.js";
import { fact, section, showSubject } from "./subject.js";

/** @param {URLSearchParams} address */
export function showUser(address) {
  const id = address.get("id") ?? "";
  const route = path`users/${id}`;
  /** @param {Api.Ref & Api.Like} like */
  const row = (like) => likeRow(like, resourceLink(like));
  showSubject({
    kind: "user",
    id,
    read: () => call(route),
    draw: (/** @type {Api.User} */ user, done) => ({
      facts: factsOf(user),
      actions: actionsOn(route, user).map((action) => actionButton(action, done)),
      sections: [
        seriesSection("Likes received over time", route),
        section("Likes given", pagedList(`${route}/likes?order=newest`, "cursor", row, "No likes.")),
        logSection(path`user=${id}`),
      ],
      note: user.fresh ? "" : STALE,
    }),
  });
}

/** @param {Api.User} user */
const factsOf = ({ given, received, score, profile, blocked }) => [
  fact("Given", number(given)),
  fact("Received", number(received)),
  score === received ? "" : fact("Karma", number(score)),
  profile ? fact("Name", h("bdi", {}, profile.name)) : "",
  blocked ? fact("State", "Blocked") : "",
];

/** @type {(route: string, user: Api.User) => Action[]} These span all types, so a key with `types` has none. */
const actionsOn = (route, { given, blocked }) => {
  if (!key.rights.may.includes("admin") || key.rights.types) return [];
  const likes = plural(given, "like");
  return [blocked ? restore(route) : block(route, likes), hide(route, likes), merge(route, likes), erase(route, likes)];
};

/** @typedef {(route: string, likes: string) => Action} UserAction */

/** @type {UserAction} */
const block = (route, likes) => ({
  label: "Block",
  consequence: `Their new likes and reactions will be refused. Their ${likes} will stay. You can restore them.`,
  run: () => untilDone("PUT", `${route}/block`, "hidden").then(() => "Blocked."),
});

/** @type {UserAction} */
const hide = (route, likes) => ({
  label: "Hide",
  consequence: `They will be blocked, and their ${likes} will leave every count, list and total. You can restore them.`,
  run: async () =>
    `Blocked, and hid ${plural(await untilDone("PUT", `${route}/block`, "hidden", { hide: true }), "like")}.`,
});

/** @type {(route: string) => Action} */
const restore = (route) => ({
  label: "Restore",
  consequence: "They will be able to like again, and any hidden likes will come back with their reactions and times.",
  run: async () =>
    `Unblocked, and restored ${plural(await untilDone("DELETE", `${route}/block`, "restored"), "like")}.`,
});

/** @type {UserAction} */
const merge = (route, likes) => ({
  label: "Merge",
  consequence: `Their ${likes} and what they own will go to another user. Where both liked a resource, that user's like stays. This cannot be undone.`,
  asks: "User to move them to",
  describe: async (id) => `“${id}” has given ${plural((await call(path`users/${id}`)).given, "like")}.`,
  run: async (into) =>
    `Moved ${plural(await untilDone("POST", `${route}/merge`, "moved", { into }), "like")} to ${into}.`,
});

/** @type {UserAction} */
const erase = (route, likes) => ({
  label: "Erase",
  consequence: `Their ${likes}, any hidden ones, their profile and their ownerships will be deleted, and their id will leave the log. This cannot be undone.`,
  run: async () => `Erased ${plural(await untilDone("DELETE", route, "removed"), "like")}.`,
});
