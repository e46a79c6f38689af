import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, click, newWindow, part, shows, until } from "../support/browser.js";
import { env } from "../support/service.js";

const exported = async (service) => (await (await fetch(`${service}/v1/export?type=plaudit_sample`)).json()).items;

test("serve opens on the console and creates no sample data, nor does dev until its page is opened", async (t) => {
  const page = await newWindow(t);

  await page.goto(env.open);

  await page.getByRole("heading", { name: "Likes per second" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "Feed" }).count(), 0);
  assert.deepEqual(await exported(env.dev), []);
});

test("under dev a newcomer likes as different users, and the second window follows", async (t) => {
  const one = await newWindow(t);
  await one.goto(env.dev);
  const opened = one.context().waitForEvent("page");
  await shows(one.locator("#bamboo"), 3);
  await one.getByRole("link", { name: "open a second window" }).click();
  const two = await opened;
  await two.getByRole("radio", { name: "Fox", checked: true }).waitFor();
  const [here, there] = [one.locator("#pebble"), two.locator("#pebble")];

  await click(here);
  await shows(there, 1);
  await one.getByRole("radio", { name: "Owl" }).check();
  await shows(here, 1);
  await click(here);
  await shows(there, 2);
  await until(() => part(there, "name").allTextContents(), ["Owl", "Otter"]);
});

test("the feed's line for curl moves the first post, and a sample like that is taken back stays away", async (t) => {
  const page = await newWindow(t);
  await page.goto(`${env.dev}/?as=Fox`);
  await shows(page, 3, true);

  const [, method, url] = (await page.locator("#curl").textContent()).match(/^curl -X (\w+) (\S+)$/);
  await fetch(url, { method });
  await shows(page, 4, true);

  await Promise.all([page.waitForResponse("**/batch"), click(page)]);
  await page.reload();
  await shows(page, 3);
});

test("the feed shows each form, is accessible and fits a phone, light and dark", async (t) => {
  const page = await newWindow(t, { viewport: { width: 320, height: 640 }, reducedMotion: "reduce" });
  await page.goto(env.dev);
  await part(page, "name").first().waitFor();
  for (const name of ["Tada 2", "Upvote", "Clap 27"]) await page.getByRole("button", { name }).waitFor();

  await page.getByRole("img", { name: "Average 3.7, rated by 3" }).waitFor();

  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page);
  }
  await assertFitsWidth(page);
});
