import { byId, h } from "./dom.js";
import { writeSamples, POSTS, SAMPLE_TYPE, TERMINAL, USERS } from "./sample.js";
import { messageOf } from "./service.js";

export async function startFeed() {
  const chosen = USERS.find(({ name }) => name === new URLSearchParams(location.search).get("as")) ?? USERS[0];
  await writeSamples().catch((failure) => {
    byId("page-error").textContent = `The samples could not be written. ${messageOf(failure)}`;
  });
  byId("users").append(...USERS.map((user) => choice(user, user === chosen)));
  byId("posts").append(...POSTS.map(card));
  likeAs(chosen);
  showSnippets();
  byId("second-window").onclick = (event) => {
    event.preventDefault();
    open(byId("second-window").getAttribute("href") ?? "", "_blank", "noopener,width=460,height=820");
  };
}

/** @param {(typeof USERS)[0]} user */
function likeAs(user) {
  const next = USERS[(USERS.indexOf(user) + 1) % USERS.length];
  document.querySelectorAll("plaudit-like").forEach((button) => button.setAttribute("user", user.id));
  byId("second-window").setAttribute("href", `?as=${next.name}`);
}

/** @type {(user: (typeof USERS)[0], checked: boolean) => HTMLElement} */
const choice = (user, checked) => {
  const radio = h("input", { type: "radio", name: "user", ...(checked && { checked: "" }) });
  radio.onchange = () => {
    likeAs(user);
    history.replaceState(null, "", `?as=${user.name}`);
  };
  return h("label", {}, radio, avatar(user), user.name);
};

/** @param {(typeof USERS)[0]} user */
const avatar = (user) => h("img", { class: "face", src: user.avatarUrl, alt: "" });

/** @param {(typeof POSTS)[0]} post */
function card({ type, id, author, text }) {
  const resource = { type, resource: id };
  return h(
    "article",
    { class: "card post", id },
    h("header", {}, avatar(author), h("h2", {}, author.name), h("span", { class: "tag" }, "Sample post")),
    h("p", {}, text),
    h("plaudit-like", resource),
    type === SAMPLE_TYPE ? h("plaudit-likers", { ...resource, limit: "3" }) : "",
  );
}

function showSnippets() {
  const home = new URL(".", location.href).href;
  byId("embed").textContent = [
    `<script src="${home}widget.js">\n</script>`,
    `<plaudit-like type="post" resource="42"\n  user="you"></plaudit-like>`,
  ].join("\n");
  const curl = `curl -X PUT ${home}v1/resources/${SAMPLE_TYPE}/${POSTS[0].id}/likes/${TERMINAL.id}`;
  // One line to copy, which wraps after a slash.
  byId("curl").append(...curl.split(/(?<=\/)/).flatMap((piece) => [piece, h("wbr")]));
}
