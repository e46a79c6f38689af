import { h, number, plural } from "../../dom.js";
import { call, key, mayModerate, path } from "../../service.js";
import { block, erase, hide, merge, readUser, restore } from "../actions/user-actions.js";
import { resourceLink, userLink } from "../links.js";
import { changeList } from "../lists/changes.js";
import { PagedList } from "../lists/paged-list.js";
import { likeCells, shareRow, tag } from "../lists/rows.js";
import { Loading, STALE } from "../loading.js";
import { markOf } from "../marks.js";
import { refreshedBy } from "../refresh.js";
import { userMergeNote } from "./merges.js";
import { SeriesChart } from "./series-chart.js";
import { fact, section, showSubject } from "./subject.js";

/** @param {URLSearchParams} address */
export function showUser(address) {
  const id = address.get("id") ?? "";
  showSubject({
    kind: "user",
    id,
    mark: markOf(id),
    read: () => readUser(id),
    describe: (user) => ({
      facts: factsOf(user),
      actions: mayModerate() ? [user.blocked ? restore : block, hide, merge, erase].map((action) => action(id)) : [],
      note: user.fresh ? "" : STALE,
    }),
    mergeNote: () => userMergeNote(id),
    sections: () => [
      ...(key.rights.may.includes("admin") ? [affinitySection(id)] : []),
      new SeriesChart("Likes received over time", path`users/${id}`).element,
      section("Likes given", historyList(id).element),
      section("Log", changeList(path`&user=${id}`).element),
    ],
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

/** @param {string} user */
const historyList = (user) =>
  new PagedList({
    route: () => path`users/${user}/likes?order=newest`,
    cells: (/** @type {Api.Ref & Api.Like} */ like) => [resourceLink(like), ...likeCells(like)],
    timeOf: ({ likedAt }) => likedAt,
    takesStart: true,
    none: "No likes.",
  });

/** @param {string} user */
function affinitySection(user) {
  const list = h("ol", { class: "rows" });
  const loading = new Loading();
  const load = () =>
    loading.run(call(path`admin/users/${user}/affinity`), (/** @type {Api.Affinity} */ { items, of }) => {
      const rows = items.map(({ owner, likes, score }) => {
        const share = h("b", { class: "end" }, `${number(likes)} (${Math.round((100 * likes) / of)}%)`);
        return shareRow(likes / of, userLink(owner), score === likes ? "" : tag(`score ${number(score)}`), share);
      });
      list.replaceChildren(...rows);
      if (!of) return "They have no likes that show.";
      return items.length ? `Of their newest ${plural(of, "like")}.` : "Nothing that they like has an owner.";
    });
  load();
  return refreshedBy(section("Whose work they like", h("div", {}, list, loading.element)), load);
}
