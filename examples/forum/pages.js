// The forum's HTML. Each count on it is a <plaudit-like>, which reads, writes and stays live by itself.
/** @import { Forum, Post, User } from "./forum.js" */
import { GROUPS, groupsOf, typesOf } from "./forum.js";

/** Markup that is safe to send, as opposed to a string. */
class Html {
  constructor(/** @type {string} */ text) {
    this.text = text;
  }
}

/** @type {(value: unknown) => string} */
const escaped = (value) => {
  if (value instanceof Html) return value.text;
  if (Array.isArray(value)) return value.map(escaped).join("");
  return String(value === false ? "" : (value ?? "")).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
};

/** @type {(parts: TemplateStringsArray, ...values: unknown[]) => Html} */
const html = (parts, ...values) => new Html(String.raw({ raw: parts }, ...values.map(escaped)));

/** @type {(action: string, label: string, fields?: unknown) => Html} */
const form = (action, label, fields) =>
  html`<form method="post" action="${action}">${fields}<button>${label}</button></form>`;

/** @type {(name: string, label: string) => Html} */
const input = (name, label) => html`<input name="${name}" aria-label="${label}" placeholder="${label}" required />`;

/** @type {(post: Post, reader?: User) => Html} */
const article = (post, reader) => {
  const [votes, ...others] = typesOf(post).map(
    (type) => html`<plaudit-like type="${type}" resource="${post.id}"></plaudit-like>`,
  );
  return html`<article>
    ${votes}
    <div>
      ${post.topic ? html`<p>${post.text}</p>` : html`<a href="/posts/${post.id}">${post.text}</a>`}
      <small>${post.author} in ${post.group}</small>
      ${others}
    </div>
    ${reader?.isStaff && form(`/posts/${post.id}/delete`, "Delete")}
  </article>`;
};

/** @type {(title: string, items: unknown[]) => Html | false} */
const section = (title, items) =>
  items.length > 0 &&
  html`<section aria-label="${title}">
    <h2>${title}</h2>
    <ul>
      ${items.map((item) => html`<li>${item}</li>`)}
    </ul>
  </section>`;

/** @type {(forum: Forum, reader: User | undefined, title: string, content: unknown) => Promise<string>} */
const layout = async (forum, reader, title, content) => {
  const [karma, leaders] = await Promise.all([reader && forum.karma(reader), forum.leaders(reader)]);
  const authors = leaders.map(({ user, score }) => `${user}: ${score}`);
  const news = [...forum.notifications.values()].flatMap(({ user, text }) => (user === reader?.name ? text : []));
  const undos = [...forum.posts.values()]
    .filter((post) => post.deleted && reader?.isStaff)
    .map((post) => form(`/posts/${post.id}/restore`, "Undo", post.text));
  const account = reader
    ? form("/sign-out", "Sign out", html`<output>${reader.name}, ${karma} karma</output>`)
    : form("/sign-in", "Sign in or up", [input("name", "Name"), html`<input type="hidden" name="guest" />`]);
  return html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width" />
      <title>${title}</title>
      <link rel="stylesheet" href="/static/style.css" />
      <script src="${forum.plaudit.url}/widget.js" data-token="${reader && forum.tokenOf(reader)}" defer></script>
      <script src="/static/sign-in.js" type="module"></script>
      <header>
        <nav><a href="/">Forum</a>${groupsOf(reader).map((name) => html`<a href="/groups/${name}">${name}</a>`)}</nav>
        ${account}
      </header>
      <main>
        <h1>${title}</h1>
        ${content}
      </main>
      <aside>
        ${section("This week's authors", authors)} ${section("Notifications", news.slice(-5).reverse())}
        ${section("Deleted", undos)}
      </aside>
    </html>`.text;
};

/** @type {(forum: Forum, reader?: User, group?: string) => Promise<string>} Of one group, or the front page. */
export const topicsPage = async (forum, reader, group) =>
  layout(forum, reader, group ? `${group}${GROUPS[group].isPrivate ? " (private)" : ""}` : "Hot", [
    (await forum.hotTopics(reader, group)).map((topic) => article(topic, reader)),
    reader && group && form(`/groups/${group}`, "Post", input("text", "A new topic")),
  ]);

/** @type {(forum: Forum, reader: User | undefined, topic: Post) => Promise<string>} */
export const commentsPage = async (forum, reader, topic) =>
  layout(forum, reader, "Comments, best first", [
    [topic, ...(await forum.bestComments(reader, topic))].map((post) => article(post, reader)),
    reader && form(`/posts/${topic.id}`, "Reply", input("text", "A comment")),
  ]);
