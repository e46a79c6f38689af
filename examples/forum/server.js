// The forum's routes. A name is all that it takes to sign in, so it is for this machine only.
/** @import { IncomingMessage, RequestListener } from "node:http" */
/** @import { Forum, User } from "./forum.js" */
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { groupsOf } from "./forum.js";
import { commentsPage, topicsPage } from "./pages.js";

/** @typedef {{status?: number, headers?: Record<string, string>, body?: string | Buffer}} Reply */
/** @typedef {{forum: Forum, reader?: User, id: string, body: string, request: IncomingMessage}} Call */

const MAX_BODY_BYTES = 1 << 20;

/** @type {Record<string, (call: Call) => Promise<Reply>>} By a pattern of the request, whose group is the `id`. */
const ROUTES = {
  "GET /": async ({ forum, reader }) => ({ body: await topicsPage(forum, reader) }),
  "GET /groups/(\\w+)": async (call) => ({ body: await topicsPage(call.forum, call.reader, group(call)) }),
  "GET /posts/(\\d+)": async (call) => ({ body: await commentsPage(call.forum, call.reader, topic(call)) }),
  "GET /static/(style.css|sign-in.js)": async ({ id }) => ({
    headers: { "Content-Type": id.endsWith(".css") ? "text/css" : "text/javascript" },
    body: await readFile(new URL(`static/${id}`, import.meta.url)),
  }),
  "POST /groups/(\\w+)": (call) => publish(call, { group: group(call) }),
  "POST /posts/(\\d+)": (call) => publish(call, { group: topic(call).group, topic: call.id }),
  "POST /posts/(\\d+)/delete": (call) => moderate(call, true),
  "POST /posts/(\\d+)/restore": (call) => moderate(call, false),
  "POST /sign-in": async ({ forum, body }) => {
    const { name = "", guest } = Object.fromEntries(new URLSearchParams(body));
    if (!/^\w{1,20}$/.test(name)) refuse(400, "A name is 1 to 20 letters and digits.");
    await forum.signIn(name, guest ? JSON.parse(guest) : undefined);
    return redirect("/", { "Set-Cookie": `user=${name}; HttpOnly; SameSite=Lax` });
  },
  "POST /sign-out": async () => redirect("/", { "Set-Cookie": "user=; Max-Age=0" }),
  "POST /webhook": async ({ forum, request, body }) => {
    if (!forum.plaudit.hasSigned(request.headers, body)) refuse(401, "The signature is wrong.");
    forum.notify(JSON.parse(body).data.changes);
    return { status: 204 };
  },
};

/** @type {(status: number, message: string) => never} */
const refuse = (status, message) => {
  throw Object.assign(new Error(message), { status });
};

/** @type {(to: string, headers?: object) => Reply} */
const redirect = (to, headers) => ({ status: 303, headers: { Location: to, ...headers } });

/** @param {Call} call */
const group = ({ reader, id }) => (groupsOf(reader).includes(id) ? id : refuse(404, "There is no such group."));

/** @param {Call} call */
function topic({ forum, reader, id }) {
  const post = forum.posts.get(id);
  const isShown = post && !post.topic && !post.deleted && groupsOf(reader).includes(post.group);
  return isShown ? post : refuse(404, "There is no such topic.");
}

/** @type {(call: Call, place: {group: string, topic?: string}) => Promise<Reply>} */
const publish = async ({ forum, reader, body }, place) => {
  const author = reader?.name ?? refuse(401, "Sign in first.");
  const text = new URLSearchParams(body).get("text") || refuse(400, "A post needs a text.");
  const post = await forum.publish({ ...place, author, text });
  return redirect(`/posts/${post.topic ?? post.id}`);
};

/** @type {(call: Call, deleted: boolean) => Promise<Reply>} */
const moderate = async ({ forum, reader, id }, deleted) => {
  if (!reader?.isStaff) refuse(403, "Only staff moderate.");
  const post = forum.posts.get(id) ?? refuse(404, "There is no such post.");
  await forum.setDeleted(post, deleted);
  return redirect(post.topic ? `/posts/${post.topic}` : "/");
};

/** @type {(forum: Forum, request: IncomingMessage) => Promise<Reply>} */
const route = async (forum, request) => {
  const { cookie, "content-length": length = request.method === "GET" ? 0 : NaN } = request.headers;
  if (!(Number(length) <= MAX_BODY_BYTES)) refuse(413, "A body needs a Content-Length of at most 1 MiB.");
  const reader = forum.users.get(cookie?.match(/(?:^| )user=(\w+)/)?.[1] ?? "");
  for (const [pattern, answer] of Object.entries(ROUTES)) {
    const match = `${request.method} ${request.url}`.match(`^${pattern}$`);
    if (match) return answer({ forum, reader, id: match[1], body: await text(request), request });
  }
  return refuse(404, "There is no such page.");
};

/** @type {(forum: Forum) => RequestListener} */
export const serve = (forum) => async (request, response) => {
  const reply = await route(forum, request).catch((error) => {
    if (!error.status) console.error(error);
    return { status: error.status ?? 500, headers: { "Content-Type": "text/plain" }, body: error.message };
  });
  response.writeHead(reply.status ?? 200, { "Content-Type": "text/html; charset=utf-8", ...reply.headers });
  response.end(reply.body);
};
