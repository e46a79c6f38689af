import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { button, click, embed, hold, listen, newWindow, part, shows, until, visit } from "../support/browser.js";
import { startProxy } from "../support/proxy.js";
import { backend, like, env, stored } from "../support/service.js";

test("a click shows before the service has it, and rapid toggles end in the last state", async (t) => {
  const page = await visit(t, button("rapid"), { user: "u1" });
  await shows(page, 0);
  const writes = await hold(page, "batch");
  const changes = await listen(page, "plaudit-change");

  for (let clicks = 1; clicks <= 6; clicks++) {
    await click(page);
    await shows(page, clicks % 2, clicks % 2 === 1);
  }
  writes.release();

  await until(async () => (await changes()).map(({ liked }) => liked), [false]);
  assert.equal(writes.requests(), 2);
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
  await page.route("**/batch", (route) => like("post", "lost", "u1").then(() => route.abort()));
  const changes = await listen(page, "plaudit-change");

  await click(page);

  await until(async () => (await changes()).map(({ liked }) => liked), [true]);
  await shows(page, 1, true);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("after the service has hung for 12 s, each button ends as its reader left it, and has said that it waits", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const page = await visit(t, button("hung-once") + button("hung-twice"), { user: "u1", service: proxy.url });
  const [once, twice] = await page.locator("plaudit-like").all();
  await shows(twice, 0);
  const [errors, changes] = [await listen(page, "plaudit-error"), await listen(page, "plaudit-change")];

  const resume = proxy.hang();
  for (const each of [once, twice, twice]) await click(each);
  await once.getByRole("alert").getByText("Not saved yet…").waitFor();
  await sleep(10_000);
  resume();

  await until(
    async () => (await changes()).map(({ id, liked }) => `${id} ${liked}`).sort(),
    ["hung-once true", "hung-twice false"],
  );
  await Promise.all([shows(once, 1, true), shows(twice, 0)]);
  assert.equal((await stored("post", "hung-twice", "u1")).liked, false);
  assert.deepEqual(await errors(), []);
  assert.equal(await page.locator("[saving]").or(page.getByRole("alert")).count(), 0);
});

test("a write that a proxy gave up and that lands later takes its message away", async (t) => {
  const page = await visit(t, button("late"), { user: "u1" });
  await shows(page, 0);
  await page.route("**/batch", (route) => route.abort());
  await click(page);
  await page.getByRole("alert").getByText("Not saved. Try again.").waitFor();

  await like("post", "late", "u1");

  await shows(page, 1, true);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a click before the first lookup has answered leaves the reader's reaction as it is", async (t) => {
  await like("post", "early", "u1", { reaction: "love" });
  const page = await newWindow(t);
  const lookups = await hold(page, "lookup");
  await embed(page, button("early"), { user: "u1" });

  await click(page);

  await page.getByRole("button", { name: "Love 1", pressed: true }).waitFor();
  lookups.release();
  assert.equal((await stored("post", "early", "u1")).reaction, "love");
});

test("a button that the page draws again while it saves shows the click, and tells of it", async (t) => {
  const page = await visit(t, button("redrawn"), { user: "u1" });
  await shows(page, 0);
  const writes = await hold(page, "batch");
  const changes = await listen(page, "plaudit-change");
  await click(page);

  await page.locator("plaudit-like").evaluate(async (old) => {
    old.remove();
    await new Promise((wake) => setTimeout(wake, 100));
    document.querySelector("main").append(old.cloneNode());
  });

  await shows(page, 1, true);
  writes.release();
  await until(async () => (await changes()).length, 1);
  await shows(page, 1, true);
});

test("a new guest who clicks and leaves at once has liked, and is the same guest on return", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const open = (page) => embed(page, button("hurried", "page"), { service: proxy.url });
  const page = await newWindow(t);
  await open(page);
  await shows(page, 0);

  const resume = proxy.hang();
  await click(page);
  await page.goto(`${env.site}/elsewhere`);
  resume();

  await until(async () => (await backend("GET", "resources/page/hurried")).count, 1);
  await open(page);
  await shows(page, 1, true);
  await click(page);
  await until(async () => (await backend("GET", "resources/page/hurried")).count, 0);
});

test("the eleventh new guest in a minute from one address can like", async (t) => {
  await Promise.all(Array.from({ length: 10 }, () => fetch(`${env.guarded}/v1/guests`, { method: "POST" })));
  const page = await visit(t, button("office", "page"));

  await click(page);

  await until(async () => (await backend("GET", "resources/page/office")).count, 1);
});

test("a failed write that a later click overrides shows no message, and hiding the tab does not reorder them", async (t) => {
  const page = await visit(t, button("overridden", "answer"), { user: "u1" });
  const changes = await listen(page, "plaudit-change");
  const held = [];
  await page.route("**/batch", (write) => held.push(write), { times: 1 });
  await part(page, "up").click();
  await until(() => held.length, 1);

  await part(page, "down").click();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await sleep(200);
  assert.equal((await stored("answer", "overridden", "u1")).liked, false);
  await held[0].abort();

  await until(async () => (await changes()).map(({ reaction }) => reaction), ["down"]);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a write that fails after its button has left the page is still reported", async (t) => {
  const page = await visit(t, button("gone"), { user: "u1" });
  const errors = await listen(page, "plaudit-error");
  const held = [];
  await page.route("**/batch", (write) => held.push(write));
  await click(page);
  await until(() => held.length, 1);

  await page.locator("plaudit-like").evaluate((like) => like.remove());
  await held[0].abort();

  await until(async () => (await errors()).map(({ during, id }) => `${during} ${id}`), ["write gone"]);
  assert.equal(await page.locator("plaudit-like").count(), 0);
});

test("the next page shows a click that never arrived, saves it, and puts it back when an older one overtakes it", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const page = await visit(t, button("overtaken", "answer"), { user: "u1", service: proxy.url });
  const reaction = async () => (await stored("answer", "overtaken", "u1")).reaction;
  await page.getByRole("group", { name: "Score 0" }).waitFor();
  proxy.hang();
  await part(page, "down").click();
  await part(page, "up").click();
  await page.goto(`${env.site}/elsewhere`);
  proxy.disconnect();
  proxy.reconnect();
  proxy.hang()();

  await embed(page, button("overtaken", "answer"), { user: "u1", service: proxy.url });

  await page.getByRole("button", { name: "Upvote", pressed: true }).waitFor();
  await until(reaction, "up");
  await like("answer", "overtaken", "u1", { reaction: "down" });
  await until(reaction, "up");
});
