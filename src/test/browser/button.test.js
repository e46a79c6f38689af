import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, click, embed, part, shows, until, visit } from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { backend, like, env, stored, tokenOf } from "./support/service.js";

const button = (id, type = "post") => `<plaudit-like type="${type}" resource="${id}"></plaudit-like>`;

/** Holds the page's writes on their way out, until the test lets them go. */
async function holdWrites(page) {
  const methods = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/likes/*", async (route) => {
    methods.push(route.request().method());
    await released;
    await route.continue();
  });
  return { methods, release };
}

const nextEvent = (page, name) =>
  page.evaluateHandle(
    (name) => ({ detail: new Promise((heard) => addEventListener(name, (event) => heard(event.detail))) }),
    name,
  );
const detailOf = (event) => event.evaluate(({ detail }) => detail);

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

test("a click shows before the service has it, and rapid toggles end in the last state", async (t) => {
  const page = await visit(t, button("rapid"), { user: "u1" });
  await shows(page, 0);
  const writes = await holdWrites(page);
  const change = await nextEvent(page, "plaudit-change");

  for (let clicks = 1; clicks <= 6; clicks++) {
    await click(page);
    await shows(page, clicks % 2, clicks % 2 === 1);
  }
  writes.release();

  assert.equal((await detailOf(change)).liked, false);
  assert.deepEqual(writes.methods, ["PUT", "DELETE"]);
  assert.equal((await stored("post", "rapid", "u1")).count, 0);
  await shows(page, 0);
});

test("toggles that race their own answers and live counts end in the last state", async (t) => {
  await like("post", "race", "u2");
  const page = await visit(t, button("race"), { user: "u1" });
  await shows(page, 1);

  const seen = await part(page, "button").evaluate(async (button) => {
    const counts = new Set();
    for (let clicks = 0; clicks < 31; clicks++) {
      button.click();
      await new Promise((wake) => setTimeout(wake, (clicks * 7) % 23));
      counts.add(`${button.ariaPressed} ${button.querySelector("[part=count]").textContent}`);
    }
    return [...counts].sort();
  });

  assert.deepEqual(seen, ["false 1", "true 2"]);
  await until(async () => (await stored("post", "race", "u1")).liked, true);
  await shows(page, 2, true);
});

test("a write that fails is rolled back with a message, and works when tried again", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const page = await visit(t, button("failed"), { user: "u1", service: proxy.url });
  await shows(page, 0);
  proxy.disconnect();

  await click(page);

  await page.getByRole("alert").getByText("Not saved. Try again.").waitFor();
  await shows(page, 0);
  assert.equal((await stored("post", "failed", "u1")).liked, false);

  proxy.reconnect();
  await click(page);
  await until(async () => (await stored("post", "failed", "u1")).liked, true);
  await shows(page, 1, true);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a write whose answer is lost turns out to have happened", async (t) => {
  const page = await visit(t, button("lost"), { user: "u1" });
  await shows(page, 0);
  await page.route("**/likes/*", (route) => route.fetch().then(() => route.abort()));
  const error = await nextEvent(page, "plaudit-error");

  await click(page);

  assert.equal((await detailOf(error)).during, "write");
  await shows(page, 1, true);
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
  const error = await nextEvent(page, "plaudit-error");
  await click(page);
  assert.equal((await detailOf(error)).code, "unauthorized");
  assert.equal(await page.getByRole("alert").count(), 0);
  await shows(page, 0);
});

test("the keyboard alone likes, picks a reaction and takes it back", async (t) => {
  const page = await visit(t, button("keys"), { user: "u1" });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => page.evaluate(() => document.activeElement.shadowRoot.activeElement.part.value);
  const reaction = async () => (await stored("post", "keys", "u1")).reaction;
  await shows(page, 0);

  await press("Tab", "Space");
  await page.getByRole("button", { name: "Like 1", pressed: true }).waitFor();
  await until(reaction, "like");

  await press("Tab", "Enter");
  await page.getByRole("menuitemradio", { name: "Like 1", checked: true }).waitFor();
  await assertAccessible(page);
  await press("Escape");
  assert.equal(await focused(), "toggle");
  assert.equal(await page.getByRole("menu").count(), 0);

  await press("Enter", "End", "ArrowRight", "ArrowDown", "Enter");
  await page.getByRole("button", { name: "Love 1", pressed: true }).waitFor();
  await until(reaction, "love");
  assert.equal(await focused(), "button");

  await press("Tab", "Space", "Space");
  await until(reaction, undefined);
  await shows(page, 0);
});

test("the picker escapes a clipping box, fits a phone, and is absent with one reaction", async (t) => {
  const body = `<div>${button("clipped")}</div>${button("plain", "page")}`;
  const page = await visit(t, body, { user: "u1", browser: { viewport: { width: 320, height: 568 } } });
  await page.locator("main > div").evaluate((box) => (box.style.cssText = "overflow: hidden; text-align: end"));
  await shows(page, 0);

  await page.getByRole("button", { name: "Choose a reaction" }).click();

  await assertFitsWidth(page);
  await page.getByRole("menuitemradio", { name: "Laugh" }).click();
  await until(async () => (await stored("post", "clipped", "u1")).reaction, "laugh");
});

test("a like animates, unless the reader prefers reduced motion", async (t) => {
  const page = await visit(t, button("moving") + button("still"), { user: "u1" });
  const animations = (button) => (button.click(), button.getRootNode().getAnimations().length);

  assert.equal(await part(page, "button").first().evaluate(animations), 1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await part(page, "button").last().evaluate(animations), 0);
});

test("the accent follows a dark page, and the page's own properties and words win", async (t) => {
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
