import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, newWindow, until } from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { backend, batch, like, env } from "./support/service.js";

const health = (page) => page.locator("#redis, #mysql").allTextContents();

async function enterKey(page, key) {
  await page.getByLabel("Key").fill(key);
  await page.keyboard.press("Enter");
}

async function openConsole(t, { service = env.guarded, browser } = {}) {
  const page = await newWindow(t, browser);
  await page.goto(service);
  await enterKey(page, env.readKey);
  await until(() => health(page), ["up", "up"]);
  return page;
}

test("the console opens only with a key, keeps it over a reload, and forgets it on signing out", async (t) => {
  const page = await newWindow(t);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto(env.guarded);

  await enterKey(page, "not-one-of-the-keys");
  await page.getByText("The service does not accept that key.").waitFor();
  assert.equal(await page.locator("#console").isVisible(), false);
  await assertAccessible(page);

  await enterKey(page, env.readKey);
  await until(() => health(page), ["up", "up"]);
  await page.reload();
  await until(() => health(page), ["up", "up"]);

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Key").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
  assert.ok(urls.every((url) => !url.includes(env.readKey)));
});

test("likes show in the rate, the latest changes and the top list, with ids as text", async (t) => {
  const id = "<i>clip</i>";
  const page = await openConsole(t);
  await page.getByRole("img", { name: /peak of 0$/ }).waitFor();

  await batch(Array.from({ length: 30 }, (_, i) => ({ op: "like", type: "video", id, user: `<u>${i}</u>` })));

  await page.getByRole("img", { name: /peak of [1-9][\d.]*$/ }).waitFor();
  const newest = page.locator("#changes li").first();
  await until(() => newest.getByRole("button").allTextContents(), ["<u>29</u>", `video / ${id}`]);
  await page.getByLabel("Type of the top list").fill("video");
  await page.keyboard.press("Enter");
  await until(() => page.locator("#top li > *").allTextContents(), [id, "30"]);
  assert.equal(await page.locator("#console :is(i, u)").count(), 0);
});

test("a look-up pages through a resource's likers and leads on to a user, also on a phone", async (t) => {
  const id = `https://blog.example/${"long/".repeat(30)}?a=1#top`;
  await batch(Array.from({ length: 12 }, (_, i) => ({ op: "like", type: "photo", id, user: `fan ${i}` })));
  await like("photo", "theirs", "u1", { owner: "fan 0" });
  await backend("PUT", "users/fan%200/profile", { name: "<script>fan</script>" });
  const page = await openConsole(t, { browser: { viewport: { width: 320, height: 640 }, colorScheme: "dark" } });
  const found = page.locator("#found");

  await page.getByLabel("Resource type").fill("photo");
  await page.getByLabel("Resource id").fill(id);
  await page.keyboard.press("Enter");
  await found.getByRole("button", { name: "Show more" }).click();
  await until(() => found.getByRole("listitem").count(), 12);
  await assertFitsWidth(page);
  await assertAccessible(page);

  await found.getByRole("button", { name: "fan 0" }).click();
  await until(() => found.locator("dd").allTextContents(), ["1", "1", "<script>fan</script>"]);

  await page.getByLabel("User id").fill("x".repeat(129));
  await page.keyboard.press("Enter");
  await found.getByText(/user.*128/).waitFor();
});

test("the console says when the service is away, and recovers", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const page = await openConsole(t, { service: proxy.url });

  proxy.disconnect();
  await page.getByRole("alert").getByText("The service cannot be reached.").waitFor();
  assert.deepEqual(await health(page), ["unknown", "unknown"]);

  proxy.reconnect();
  await until(() => health(page), ["up", "up"]);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("while MySQL hangs, the console shows it down and the backlog that waits for it", async (t) => {
  await like("video", "backlog", "u1");
  const page = await openConsole(t);
  const tiles = () => page.locator(".tiles dd").allTextContents();
  await until(tiles, ["up", "up", "0"]);

  process.kill(env.mysqlPid, "SIGSTOP");
  try {
    await like("video", "backlog", "u2");
    await until(tiles, ["up", "down", "1"]);
    await page
      .locator("#lag b")
      .getByText(/^[1-9][\d,]* ms$/)
      .waitFor();
  } finally {
    process.kill(env.mysqlPid, "SIGCONT");
  }

  await until(tiles, ["up", "up", "0"]);
});
