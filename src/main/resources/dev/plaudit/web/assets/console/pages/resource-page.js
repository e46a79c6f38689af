import { h, number, time } from "../../dom.js";
import { path } from "../../service.js";
import { actionsOn, readResource, routeOf } from "../actions/resource-actions.js";
import { userLink } from "../links.js";
import { changeList } from "../lists/changes.js";
import { PagedList } from "../lists/paged-list.js";
import { likeCells } from "../lists/rows.js";
import { logFilterOf, resourceMergeNote } from "./merges.js";
import { SeriesChart } from "./series-chart.js";
import { fact, section, showSubject } from "./subject.js";

/** @param {URLSearchParams} address */
export function showResource(address) {
  const resource = { type: address.get("type") ?? "", id: address.get("id") ?? "" };
  const reaction = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": "Reaction" }));
  showSubject({
    kind: resource.type,
    id: resource.id,
    read: () => readResource(resource),
    describe: (summary) => {
      offerReactions(reaction, summary);
      return { facts: factsOf(summary), actions: actionsOn(summary) };
    },
    mergeNote: () => resourceMergeNote(resource),
    sections: () => {
      const likers = likerList(resource, reaction);
      const likersSection = section("Likers", likers.element, reaction);
      const chart = new SeriesChart("Likes over time", routeOf(resource), (span) => {
        likers.spanForm.set(span);
        likersSection.querySelector("h3")?.focus();
      });
      return [chart.element, likersSection, section("Log", changeList(logFilterOf(resource)).element)];
    },
  });
}

/** @param {Api.Summary} summary */
const factsOf = ({ count, score, average, base, owner, parent, scope, createdAt, locked, trashed }) => [
  fact("Likes", number(count)),
  score === count ? "" : fact("Score", number(score)),
  average ? fact("Average", number(average)) : "",
  base ? fact("Earlier likes", number(base)) : "",
  owner ? fact("Owner", userLink(owner)) : "",
  parent ? fact("Parent", h("bdi", {}, parent)) : "",
  scope ? fact("Scope", h("bdi", {}, scope)) : "",
  createdAt ? fact("Posted", time(createdAt)) : "",
  locked || trashed ? fact("State", locked && trashed ? "Trashed and locked" : locked ? "Locked" : "Trashed") : "",
];

/** @type {(select: HTMLSelectElement, summary: Api.Summary) => void} The one that is chosen stays, though nobody has it. */
const offerReactions = (select, { count, reactions }) => {
  const chosen = select.value;
  const users = new Map([["", count], [chosen, chosen ? 0 : count], ...Object.entries(reactions)]);
  select.replaceChildren(...[...users].map(([value, n]) => h("option", { value }, `${value || "All"} (${number(n)})`)));
  select.value = chosen;
};

/** @type {(resource: Api.Ref, reaction: HTMLSelectElement) => PagedList<Api.Liker>} */
const likerList = (resource, reaction) => {
  const list = new PagedList({
    route: () => `${routeOf(resource)}/likes?order=newest${reaction.value ? path`&reaction=${reaction.value}` : ""}`,
    cells: (/** @type {Api.Liker} */ liker) => [
      userLink(liker.user),
      h("bdi", { class: "muted" }, liker.profile?.name ?? ""),
      ...likeCells(liker),
    ],
    timeOf: ({ likedAt }) => likedAt,
    userOf: ({ user }) => user,
    takesStart: true,
    none: "No likes.",
  });
  reaction.onchange = () => list.restart();
  return list;
};
