import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  click,
  embed,
  hold,
  listen,
  newWindow,
  part,
  press,
  shows,
  until,
  visit,
} from "../support/browser.js";
import { isFirefox } from "../support/launch.js";
import { backend, like, env, stored, tokenOf } from "../support/service.js";

const EMULATES_MEDIA = { skip: isFirefox && "Firefox's driver cannot emulate media" };

test("a like in one window moves the count in another user's window", async (t) => {
  const [one, two] = await Promise.all(["u1", "u2"].map((user) => visit(t, button("two"), { user })));
  await Promise.all([shows(one, 0), shows(two, 0)]);

  await click(one);
  await Promise.all([shows(one, 1, true), shows(two, 1)]);
  await click(two);
  await Promise.all([shows(one, 2, true), shows(two, 2, true)]);
  await click(one);
  await Promise.all([shows(one, 1), shows(two, 1, true)]);
});

test("the count includes the resource's base", async (t) => {
  await backend("PATCH", "resources/post/based", { base: 120 });
  const page = await visit(t, button("based"), { user: "u1" });
  await shows(page, 120);
  await click(page);
  await shows(page, 121, true);
});

test("the same user's other tab is pressed too, and so is the page after a reload", async (t) => {
  const one = await visit(t, button("tabs"), { user: "读者/1" });
  const two = await one.context().newPage();
  await embed(two, button("tabs"), { user: "读者/1" });
  await shows(two, 0);

  await click(one);

  await shows(two, 1, true);
  await one.reload();
  await shows(one, 1, true);
  assert.equal((await stored("post", "tabs", "读者/1")).liked, true);
});

test("a user past the limit on writes is told to slow down", async (t) => {
  const page = await visit(t, button("limit"), { user: "hasty" });
  await shows(page, 0);
  const ops = Array(120).fill({ op: "like", type: "post", id: "elsewhere", user: "hasty" });
  const headers = { Authorization: `Bearer ${tokenOf("hasty")}` };
  await fetch(`${env.guarded}/v1/batch`, { method: "POST", headers, body: JSON.stringify({ ops }) });

  await click(page);

  await page.getByRole("alert").getByText("Too fast. Try again soon.").waitFor();
  await shows(page, 0);
});

test("a visitor with no token is asked to sign in, unless the page takes over", async (t) => {
  const page = await visit(t, button("nobody"));
  await shows(page, 0);

  await click(page);
  await page.getByRole("alert").getByText("Sign in to like this.").waitFor();

  await page.evaluate(() => addEventListener("plaudit-error", (event) => event.preventDefault()));
  const errors = await listen(page, "plaudit-error");
  await click(page);
  await until(async () => (await errors()).map(({ code }) => code), ["unauthorized"]);
  assert.equal(await page.getByRole("alert").count(), 0);
  await shows(page, 0);
});

test("a like animates, unless the reader prefers reduced motion", EMULATES_MEDIA, async (t) => {
  const page = await visit(t, button("moving") + button("still"), { user: "u1" });
  const animations = (button) => (button.click(), button.getRootNode().getAnimations().length);

  assert.equal(await part(page, "button").first().evaluate(animations), 1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await part(page, "button").last().evaluate(animations), 0);
});

test("the accent follows a dark page, and the page's own properties and words win", EMULATES_MEDIA, async (t) => {
  await like("post", "themed", "u1");
  const body = `<plaudit-like type="post" resource="themed" text-like="Gefällt mir"></plaudit-like>`;
  const head = `<meta name="color-scheme" content="light dark">`;
  const page = await visit(t, body, { user: "u1", head });
  const accent = () => part(page, "button").evaluate((button) => getComputedStyle(button).borderTopColor);
  await page.getByRole("button", { name: "Gefällt mir 1", pressed: true }).waitFor();
  const light = await accent();

  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await accent(), light);
  // Axe takes a page with no background for white.
  await page.evaluate(() => (document.body.style.background = "Canvas"));
  await assertAccessible(page);

  await page.evaluate(() => {
    document.body.style.cssText = `--plaudit-accent: rgb(1, 2, 3); --plaudit-icon-like: "👍"`;
    document.querySelector("plaudit-like").replaceWith(document.querySelector("plaudit-like").cloneNode());
  });
  assert.equal(await accent(), "rgb(1, 2, 3)");
  const icon = part(part(page, "button"), "icon");
  assert.equal(await icon.evaluate((icon) => getComputedStyle(icon, "::before").content), '"👍"');
});

test("a button inside a link or a clickable card likes, by mouse and by keyboard, and goes nowhere", async (t) => {
  const body = `<a href="/elsewhere">A post ${button("linked")}</a><div id="card">${button("carded")}</div>`;
  const page = await visit(t, body, { user: "u1" });
  const address = page.url();
  await page
    .locator("#card")
    .evaluate((card) => (card.onclick = card.onkeydown = () => (location.href = "/elsewhere")));

  await click(page);
  await part(page, "toggle").first().click();
  await page.getByRole("menuitemradio", { name: "Love" }).click();
  await part(page, "button").last().focus();
  await press(page, "Enter");

  await until(async () => (await stored("post", "linked", "u1")).reaction, "love");
  await until(async () => (await stored("post", "carded", "u1")).liked, true);
  assert.equal(page.url(), address);
});

test("a click on a score or an average inside a link goes nowhere", async (t) => {
  const page = await visit(t, `<a href="/elsewhere">${button("linked", "answer")}${button("linked", "film")}</a>`);
  const address = page.url();
  const counts = part(page, "count").filter({ visible: true });
  await until(() => counts.allTextContents(), ["0", "(0)"]);

  for (const count of await counts.all()) await count.click();

  assert.equal(page.url(), address);
});

test("nothing is drawn until the type is known", async (t) => {
  const page = await newWindow(t);
  const types = await hold(page, "types/*");
  await embed(page, button("unknown", "answer"));
  await until(types.requests, 1);

  assert.equal(await page.getByRole("button").count(), 0);
  types.release();
  await page.getByRole("button", { name: "Upvote" }).waitFor();
});

test("a like that the reader takes back on another device is no longer pressed here", async (t) => {
  await like("post", "devices", "u1");
  const page = await visit(t, button("devices"), { user: "u1" });
  await shows(page, 1, true);

  await backend("DELETE", "resources/post/devices/likes/u1");

  await shows(page, 0);
});

test("a locked resource says so and takes no like, but gives one back", async (t) => {
  await like("post", "locked", "u1");
  const page = await visit(t, button("locked"), { user: "u1" });
  await shows(page, 1, true);
  await backend("PATCH", "resources/post/locked", { locked: true });

  await click(page);
  await page.getByRole("button", { name: "Like 0", disabled: true }).click({ force: true });

  await page.getByRole("alert").getByText("This is locked.").waitFor();
  await until(async () => (await stored("post", "locked", "u1")).count, 0);
  await backend("PATCH", "resources/post/locked", { locked: false });
  await page.getByRole("button", { name: "Like 0", disabled: false }).waitFor();
});

test("a blocked reader is told, every button on the page shows it, and they can like once it is lifted", async (t) => {
  await backend("PUT", "admin/users/spammer/block");
  const page = await newWindow(t);
  await page.clock.install();
  await embed(page, button("blocked-1") + button("blocked-2"), { user: "spammer" });
  await shows(page, 0);

  await click(page);

  await page.getByRole("alert").getByText("Your account cannot react.").waitFor();
  await until(() => page.getByRole("button", { name: "Like 0", disabled: true }).count(), 2);

  await backend("DELETE", "admin/users/spammer/block");
  await part(page, "button").first().click({ force: true });
  await until(async () => (await stored("post", "blocked-1", "spammer")).liked, true);
  await page.clock.fastForward(8000);
  await until(() => page.getByRole("button", { disabled: true }).count(), 0);
});
