import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newWindow, until } from "../support/browser.js";
import { enterKey, health, openConsole } from "../support/console.js";
import { startProxy } from "../support/proxy.js";
import { batch, env } from "../support/service.js";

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
  await page.locator("#rate b").getByText(/^\d/).waitFor();

  await batch(Array.from({ length: 30 }, (_, i) => ({ op: "like", type: "video", id, user: `<u>${i}</u>` })));

  await page.getByRole("img", { name: /peak of [1-9][\d.]*$/ }).waitFor();
  const newest = page.locator("#changes li").first();
  await until(() => newest.getByRole("link").allTextContents(), ["<u>29</u>", `video / ${id}`]);
  await page.getByLabel("Type of the top list").fill("video");
  await page.keyboard.press("Enter");
  await until(() => page.locator("#top li > *").allTextContents(), [id, "30"]);
  await page.getByText(/^Likes since /).waitFor();
  assert.equal(await page.locator("#console :is(i, u)").count(), 0);
});

test("the latest changes are the newest of a long log, also after a burst through another node", async (t) => {
  const burst = async (name) => {
    for (let n = 0; n < 3; n++) {
      const ops = Array.from({ length: 1000 }, (_, i) => ({ op: "like", type: "clip", id: name, user: `${n}-${i}` }));
      await fetch(`${env.open}/v1/batch`, { method: "POST", body: JSON.stringify({ ops }) });
    }
  };
  const newest = (name) => Array.from({ length: 10 }, (_, i) => [`2-${999 - i}`, `clip / ${name}`]).flat();
  await burst("before");

  const page = await openConsole(t);
  await until(() => page.locator("#changes a").allTextContents(), newest("before"));
  await burst("after");

  await until(() => page.locator("#changes a").allTextContents(), newest("after"));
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
