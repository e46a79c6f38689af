import { byId, field, h, number, onSubmit, time } from "./dom.js";
import { call, path, messageOf } from "./service.js";

let lastRequestNumber = 0;

export function startLookup() {
  // Ids are not trimmed: "a" and "a " are different ids.
  onSubmit("find-resource", () => showResult(resourceView(field("find-type").value.trim(), field("find-id").value)));
  onSubmit("find-user", () => showResult(userView(field("find-user-id").value)));
}

/** @type {(resource: Api.Ref, label?: string) => HTMLElement} */
export const resourceLink = ({ type, id }, label = `${type} / ${id}`) => link(label, () => resourceView(type, id));

/** @param {string} user */
export const userLink = (user) => link(user, () => userView(user));

/** @type {(label: string, view: () => Promise<Node[]>) => HTMLElement} */
const link = (label, view) => {
  const button = h("button", { class: "link", title: label }, h("bdi", {}, label));
  button.onclick = () => showResult(view());
  return button;
};

/** @param {Promise<Node[]>} view */
async function showResult(view) {
  const requestNumber = ++lastRequestNumber;
  const nodes = await view.catch((failure) => [h("p", { class: "error" }, messageOf(failure))]);
  if (requestNumber !== lastRequestNumber) return;
  byId("found").replaceChildren(...nodes);
  byId("found").focus();
}

/** @type {(type: string, id: string) => Promise<Node[]>} */
const resourceView = async (type, id) => {
  /** @type {(liker: Api.Liker) => (Node | string)[]} */
  const cells = ({ user, profile }) => [userLink(user), h("bdi", { class: "muted" }, profile?.name ?? "")];
  const route = path`resources/${type}/${id}`;
  /** @type {[Api.Summary, Node[]]} */
  const [summary, likers] = await Promise.all([call(route), likes(route, cells)]);
  const reactionCounts = Object.entries(summary.reactions).map(([reaction, count]) =>
    definition(reaction, number(count)),
  );
  const owner = summary.owner === undefined ? "" : definition("Owner", userLink(summary.owner));
  return [
    h("h3", {}, `${type} / `, h("bdi", {}, id)),
    h("dl", { class: "facts" }, definition("Likes", number(summary.count)), ...reactionCounts, owner),
    ...likers,
  ];
};

/** @type {(id: string) => Promise<Node[]>} */
const userView = async (id) => {
  /** @type {(like: Api.Ref & Api.Like) => Node[]} */
  const cells = (like) => [resourceLink(like)];
  const route = path`users/${id}`;
  /** @type {[Api.User, Node[]]} */
  const [user, history] = await Promise.all([call(route), likes(route, cells)]);
  const name = user.profile ? definition("Name", h("bdi", {}, user.profile.name)) : "";
  return [
    h("h3", {}, h("bdi", {}, id)),
    h(
      "dl",
      { class: "facts" },
      definition("Given", number(user.given)),
      definition("Received", number(user.received)),
      name,
    ),
    ...history,
  ];
};

/** @type {(name: string, value: Node | string) => HTMLElement} */
const definition = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));

/**
 * The likes of a resource or a user, newest first, with a button for the next page.
 * @template {Api.Like} T
 * @param {string} route
 * @param {(like: T) => (Node | string)[]} cells
 */
async function likes(route, cells) {
  const list = h("ol", { class: "rows" });
  const note = h("p", { class: "empty" });
  const more = h("button", {}, "Show more");
  /** @param {T} like */
  const row = (like) => h("li", {}, ...cells(like), h("span", { class: "tag" }, like.reaction), time(like.likedAt));
  let cursor = "";
  const load = async () => {
    /** @type {Api.Page<T>} */
    const { items, next } = await call(`${route}/likes?limit=10${cursor}`);
    list.append(...items.map(row));
    note.textContent = list.children.length ? "" : "No likes.";
    more.hidden = next === null;
    cursor = path`&cursor=${next ?? ""}`;
  };
  more.onclick = async () => {
    if (more.ariaBusy) return;
    more.ariaBusy = "true";
    await load().catch((failure) => (note.textContent = messageOf(failure)));
    more.ariaBusy = null;
  };
  await load();
  return [list, note, more];
}
