import assert from "node:assert/strict";
import { test } from "node:test";
import { button, click, listen, part, shows, until, visit } from "../support/browser.js";
import { snippet } from "../support/manual.js";
import { backend, like, env, stored, tokenOf } from "../support/service.js";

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

test("a clone made under an earlier reader does not bring that reader back", async (t) => {
  const page = await visit(t, `<plaudit-like type="post" resource="cloned" token="${tokenOf("u1")}"></plaudit-like>`);
  await shows(page, 0);
  const clone = await page.evaluateHandle(() => document.querySelector("plaudit-like").cloneNode());
  await setToken(page, tokenOf("u2"));

  await clone.evaluate((clone) => document.querySelector("plaudit-like").replaceWith(clone));
  await click(page);

  await until(async () => (await stored("post", "cloned", "u2")).liked, true);
  assert.equal((await stored("post", "cloned", "u1")).liked, false);
});

/** Runs the manual's handler, with a backend that answers from `sign`. Returns what counts the renewals. */
async function handleRenewals(page, sign) {
  let renewals = 0;
  await page.exposeFunction("tokenFromYourBackend", () => sign(++renewals));
  await page.evaluate(snippet("js", "plaudit-error"));
  return () => renewals;
}

const sixtyButtons = (name) => Array.from({ length: 60 }, (_, i) => button(`${name}-${i}`)).join("");
const setFirstToken = (page, token) =>
  page
    .locator("plaudit-like")
    .first()
    .evaluate((first, token) => first.setAttribute("token", token), token);

test("a click with an expired token is saved after one renewal, however many buttons there are", async (t) => {
  const page = await visit(t, sixtyButtons("expired"), { user: "u1" });
  await shows(page, 0);
  const renewals = await handleRenewals(
    page,
    () => new Promise((signed) => setTimeout(signed, 300, tokenOf("u1", 900))),
  );

  await part(page, "button")
    .first()
    .evaluate(
      (first, expired) => {
        first.getRootNode().host.setAttribute("token", expired);
        first.click();
      },
      tokenOf("u1", -60),
    );

  await until(async () => (await stored("post", "expired-0", "u1")).liked, true);
  await shows(page, 1, true);
  assert.equal(renewals(), 1);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a backend whose new tokens are refused too is not asked in a loop", async (t) => {
  const page = await visit(t, sixtyButtons("loop"), { user: "u1" });
  await shows(page, 0);
  const renewals = await handleRenewals(page, (n) => tokenOf("u1", -100 - n));
  const errors = await listen(page, "plaudit-error");

  await setFirstToken(page, tokenOf("u1", -60));
  await until(renewals, 1);
  await click(page);

  await page.getByRole("alert").getByText("Sign in to like this.").waitFor();
  assert.ok(renewals() <= 3 && (await errors()).length === renewals(), `${renewals()} renewals`);
  await shows(page, 0);
});

test("a clap on a page that came with an expired token waits for the new one", async (t) => {
  const page = await visit(t, button("expired-claps", "story"), { token: tokenOf("u1", -60) });

  await page.getByRole("button", { name: "Clap" }).click();
  await setToken(page, tokenOf("u1"));

  await until(async () => (await stored("story", "expired-claps", "u1")).chosen, { clap: 1 });
});

test("a page with an expired token still shows public counts, live", async (t) => {
  await like("post", "public", "u2");
  const page = await visit(t, button("public"), { token: tokenOf("u1", -60) });
  await shows(page, 1);

  await like("post", "public", "u3");

  await shows(page, 2);
});

test("an undeclared type is one message in the console, and asks for no token", async (t) => {
  const page = await visit(t, "", { user: "u1" });
  const renewals = await handleRenewals(page, (n) => tokenOf("u1", 600 + n));
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("Plaudit") && warnings.push(message.text()));

  await page.evaluate(() => {
    for (const type of ["undeclared", "undeclared", "post"]) {
      const like = document.createElement("plaudit-like");
      like.setAttribute("type", type);
      document.body.append(like);
    }
  });
  await shows(page, 0);
  await setFirstToken(page, tokenOf("u2"));
  await click(page);
  await until(async () => (await stored("post", `${env.site}/story`, "u2")).liked, true);

  assert.match(warnings.join("\n"), /^Plaudit: the type "undeclared" is not declared.*$/);
  assert.equal(renewals(), 0);
});
