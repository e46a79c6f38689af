import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, until } from "../support/browser.js";
import { act, ask, facts, openAsSupport, outcome, section } from "../support/console.js";
import { backend, batch, like } from "../support/service.js";

const HOUR_MS = 3600_000;
const PHONE = { viewport: { width: 320, height: 640 } };

const likes = (id, users, hoursAgo, owner) => {
  const likedAt = new Date(Date.now() - hoursAgo * HOUR_MS).toISOString();
  return users.map((user) => ({ op: "like", type: "tune", id, user, likedAt, owner }));
};
const chartLabel = (page) => page.getByRole("img", { name: /in this period/ }).getAttribute("aria-label");

async function actOnTicked(page, scope, label, users) {
  await scope.getByRole("button", { name: `${label}…` }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: `${label} ${users}` })
    .click();
  await page.getByText(`Done for ${parseInt(users)} of ${users}.`).waitFor();
  const results = await page.getByRole("dialog").locator(".end").allTextContents();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Close" }).click();
  return results;
}

test("a click on a spike lists a ring, which is hidden at once, and restored from the page of blocks", async (t) => {
  const ring = Array.from({ length: 30 }, (_, i) => `<i>puppet</i> ${i}`);
  await batch([...likes("pushed", ring, 24), ...likes("pushed", ["honest", "fair"], 3)]);
  const page = await openAsSupport(t, "resource", { type: "tune", id: "pushed" }, PHONE);
  const likers = section(page, "Likers");
  await page.getByLabel("Period of the chart").selectOption("48 hours");
  await until(() => chartLabel(page), "32 likes in this period");

  await page.locator("#subject .u-over").click();
  await until(() => likers.getByRole("listitem").count(), 30);
  await likers.getByRole("button", { name: "Tick all in this span" }).click();
  await likers.getByText("30 users ticked").waitFor();
  const results = await actOnTicked(page, likers, "Hide", "30 users");

  assert.deepEqual(results, Array(30).fill("Blocked, and hid 1 like."));
  await until(() => facts(page), ["2"]);
  await until(() => chartLabel(page), "2 likes in this period");
  await section(page, "Log").locator(".mark.hidden").first().waitFor();
  await assertFitsWidth(page);

  await page.getByRole("link", { name: "Blocks" }).click();
  await page.getByRole("checkbox", { name: `Tick ${ring[7]}`, exact: true }).press("Space");
  await assertFitsWidth(page);
  assert.equal(await page.locator("#subject .user i").count(), 0);
  await actOnTicked(page, page.locator("#subject"), "Restore", "1 user");
  assert.equal((await backend("GET", "resources/tune/pushed")).count, 3);
});

test("a user's page shows whose work they like, and a block is marked apart from a hiding", async (t) => {
  await batch([
    ...["s1", "s2", "s3"].flatMap((id) => likes(id, ["sock"], 1, "master")),
    ...likes("s4", ["sock"], 1, "other"),
  ]);
  const page = await openAsSupport(t, "user", { id: "sock" });

  const owners = section(page, "Whose work they like").getByRole("listitem");
  await until(() => owners.allTextContents(), ["master3 (75%)", "other1 (25%)"]);
  await act(page, "Block", "Their 4 likes will stay");

  await until(() => page.locator("#subject h2 .mark").textContent(), "blocked");
});

test("the overview has the best authors, and a failing webhook with its error, which can be skipped", async (t) => {
  await like("hooked", "1", "reader", { owner: "laureate" });
  const page = await openAsSupport(t, "console", {}, PHONE);
  const webhooks = page.locator("#webhooks");

  await page.getByLabel("Type of the top list").fill("hooked");
  await until(() => page.locator("#authors li").allTextContents(), ["laureate1"]);
  await webhooks.getByText(/Last error.*500/).waitFor();
  await assertFitsWidth(page);
  await (await ask(page, "Skip", "will go on from now")).click();

  await outcome(page, "failing goes on from now.");
  await webhooks.getByText("Up to date").waitFor();
});
