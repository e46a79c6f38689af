/** @import { Action } from "./actions.js" */
import { h, number, plural } from "../dom.js";
import { call, key, path } from "../service.js";
import { actionButton, untilDone } from "./actions.js";
import { logSection } from "./changes.js";
import { userLink } from "./links.js";
import { likeRow, pagedList } from "./paged-list.js";
import { seriesSection } from "./series-chart.js";
import { fact, section, showSubject } from "./subject.js";

/** @param {Api.Ref} resource */
export const routeOf = ({ type, id }) => path`resources/${type}/${id}`;

/** @param {URLSearchParams} address */
export function showResource(address) {
  const resource = { type: address.get("type") ?? "", id: address.get("id") ?? "" };
  showSubject({
    kind: resource.type,
    id: resource.id,
    read: () => call(routeOf(resource)),
    draw: (/** @type {Api.Summary} */ summary, done) => ({
      facts: factsOf(summary),
      actions: actionsOn(summary).map((action) => actionButton(action, done)),
      sections: [
        seriesSection("Likes over time", routeOf(resource)),
        likersSection(summary),
        logSection(path`type=${resource.type}&id=${resource.id}`),
      ],
    }),
  });
}

/** @param {Api.Summary} summary */
const factsOf = ({ count, score, base, owner, parent, locked }) => [
  fact("Likes", number(count)),
  score === count ? "" : fact("Score", number(score)),
  base ? fact("Earlier likes", number(base)) : "",
  owner ? fact("Owner", userLink(owner)) : "",
  parent ? fact("Parent", h("bdi", {}, parent)) : "",
  locked ? fact("State", "Locked") : "",
];

/** @param {Api.Summary} summary */
function likersSection(summary) {
  const options = Object.entries(summary.reactions).map(([value, users]) =>
    h("option", { value }, `${value} (${number(users)})`),
  );
  const choice = /** @type {HTMLSelectElement} */ (
    h("select", { "aria-label": "Reaction" }, h("option", { value: "" }, `All (${number(summary.count)})`), ...options)
  );
  const content = h("div");
  /** @param {Api.Liker} liker */
  const row = (liker) => likeRow(liker, userLink(liker.user), h("bdi", { class: "muted" }, liker.profile?.name ?? ""));
  const load = () => {
    const filter = choice.value ? path`&reaction=${choice.value}` : "";
    content.replaceChildren(pagedList(`${routeOf(summary)}/likes?order=newest${filter}`, "cursor", row, "No likes."));
  };
  choice.onchange = load;
  load();
  return section("Likers", content, choice);
}

/** @param {Api.Summary} summary */
function actionsOn(summary) {
  const { may } = key.rights;
  return [
    ...(may.includes("write") ? [lock(summary)] : []),
    ...(may.includes("admin") ? [merge(summary), erase(summary)] : []),
  ];
}

/** @type {(summary: Api.Summary) => Action} */
const lock = (summary) => ({
  label: summary.locked ? "Unlock" : "Lock",
  consequence: summary.locked
    ? "It will take new likes and reactions again."
    : "It will refuse new likes and reactions. Those that it has stay, and their users can take them back. You can unlock it.",
  run: () =>
    call(routeOf(summary), { locked: !summary.locked }, "PATCH").then(() => (summary.locked ? "Unlocked." : "Locked.")),
});

/** @type {(summary: Api.Summary) => Action} */
const merge = (summary) => ({
  label: "Merge",
  consequence: `Its ${plural(summary.count, "like")} will move to another ${summary.type}. A user who liked both keeps the like there. This cannot be undone.`,
  asks: "Id to move them to",
  describe: async (id) => `“${id}” has ${plural((await call(routeOf({ type: summary.type, id }))).count, "like")}.`,
  run: async (into) =>
    `Moved ${plural(await untilDone("POST", `${routeOf(summary)}/merge`, "moved", { into }), "like")} to ${into}.`,
});

/** @type {(summary: Api.Summary) => Action} */
const erase = (summary) => ({
  label: "Erase",
  consequence: `Its ${plural(summary.count, "like")} will be deleted from every count, list and total. This cannot be undone.`,
  run: async () => `Erased ${plural(await untilDone("DELETE", routeOf(summary), "removed"), "like")}.`,
});
