import { byId, h, time } from "../../dom.js";
import { userLink } from "../links.js";
import { PagedList } from "../lists/paged-list.js";
import { stateOf } from "../marks.js";

export function showBlocks() {
  const list = new PagedList({
    route: () => "admin/blocks?",
    cells,
    timeOf: ({ since }) => since,
    userOf: ({ user }) => user,
    none: "Nobody is blocked.",
  });
  const heading = h("h2", { tabindex: "-1" }, "Blocks");
  const help = "Tick users and restore them to lift their blocks. For one with no name, look the user up by id.";
  const content = [h("header", {}, heading), h("p", { class: "note" }, help), list.element];
  byId("subject").replaceChildren(h("section", { class: "card wide" }, ...content));
  document.title = "Blocks · Plaudit";
  heading.focus();
}

/** @param {Api.Block} block */
function cells(block) {
  const { user, userHash, since } = block;
  if (user !== null) return [userLink(user), time(since)];
  return [
    h("i", {}, "an erased or unknown user"),
    h("code", { title: `The id's SHA-256 is ${userHash}` }, userHash.slice(0, 12)),
    h("span", { class: `state ${stateOf(block)}` }, stateOf(block)),
    time(since),
  ];
}
