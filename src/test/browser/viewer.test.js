import assert from "node:assert/strict";
import { test } from "node:test";
import { click, part, shows, until, visit } from "./support/browser.js";
import { backend, like, env, stored, tokenOf } from "./support/service.js";

const likersOfPage = async (id) => (await backend("GET", `resources/page/${encodeURIComponent(id)}/likes`)).items;
const setToken = (page, token) =>
  page.locator("plaudit-like").evaluate((button, token) => button.setAttribute("token", token), token);

test("a guest on another origin likes the canonical URL, and is known after a reload", async (t) => {
  const url = "https://blog.example/2026/a story?part=1&of=2";
  const id = new URL(url).href;
  const head = `<link rel="canonical" href="${url}">`;
  const page = await visit(t, "<plaudit-like></plaudit-like><plaudit-likers></plaudit-likers>", { head });
  await shows(page, 0);
  assert.equal(await page.evaluate(() => localStorage.length), 0, "a reader who does not click is not tracked");

  await click(page);

  await until(() => part(page, "name").allTextContents(), ["Guest"]);
  assert.equal((await likersOfPage(id)).length, 1);
  await page.reload();
  await shows(page, 1, true);
  await click(page);
  await until(() => likersOfPage(id), []);
});

test("with no canonical URL the resource is the address without its query", async (t) => {
  const page = await visit(t, "<plaudit-like></plaudit-like>", { user: "u1" });

  await click(page);

  await until(async () => (await stored("page", `${env.site}/story`, "u1")).liked, true);
});

test("a guest sees live counts of a type without guests, but must sign in to like it", async (t) => {
  const body = `<plaudit-like resource="mixed"></plaudit-like><p><plaudit-like type="post" resource="mixed"></plaudit-like>`;
  const page = await visit(t, body);
  await click(page);
  await until(async () => (await likersOfPage("mixed")).length, 1);

  await page.reload();
  await shows(page, 1, true);
  await shows(page.locator("p"), 0);
  await like("post", "mixed", "u1");
  await shows(page.locator("p"), 1);
  await click(page.locator("p"));

  await page.getByText("Sign in to like this.").waitFor();
});

test("a guest whose token has run out becomes a new guest", async (t) => {
  const page = await visit(t, `<plaudit-like resource="stale"></plaudit-like>`);
  const stale = JSON.stringify({ user: "old", token: tokenOf("old", -600) });
  await page.evaluate(([key, guest]) => (localStorage[key] = guest), [`plaudit-guest ${env.guarded}/v1/`, stale]);
  await page.reload();
  await shows(page, 0);

  await click(page);

  await until(async () => (await likersOfPage("stale")).map(({ user }) => user === "old"), [false]);
});

test("signing in, changing user and signing out need no reload", async (t) => {
  await like("post", "users", "u1");
  const page = await visit(t, `<plaudit-like type="post" resource="users"></plaudit-like>`);
  await shows(page, 1);

  await setToken(page, tokenOf("u1"));
  await shows(page, 1, true);
  await setToken(page, tokenOf("u2"));
  await shows(page, 1);
  await click(page);
  await until(async () => (await stored("post", "users", "u2")).liked, true);
  await setToken(page, "");
  await shows(page, 2);
});

test("the page hears that a token has expired, and a new one brings the live count back", async (t) => {
  const page = await visit(t, `<plaudit-like type="post" resource="renewed"></plaudit-like>`);
  await page.evaluate(() => addEventListener("plaudit-error", ({ detail }) => (window.refusal = detail.status)));

  await setToken(page, tokenOf("u1", 2));
  await until(() => page.evaluate(() => window.refusal), 401);
  await setToken(page, tokenOf("u1"));
  await like("post", "renewed", "u1");

  await until(() => part(page, "count").textContent(), "1");
});
