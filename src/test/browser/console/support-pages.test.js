import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, hold, press, until } from "../support/browser.js";
import { act, ask, facts, find, openAsSupport, openConsole, outcome, section } from "../support/console.js";
import { backend, batch, like, stored } from "../support/service.js";

test("a resource's page has its whole id, a chart, likers by reaction a hundred at a time and its log, also on a phone", async (t) => {
  const id = `https://blog.example/${"long/".repeat(30)}?a=1&b=%2F+#top`;
  await batch(
    Array.from({ length: 130 }, (_, i) => ({
      op: "like",
      type: "post",
      id,
      user: `fan ${i}`,
      reaction: i < 120 ? "like" : "love",
    })),
  );
  const browser = {
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
    permissions: ["clipboard-read", "clipboard-write"],
  };
  const page = await openConsole(t, { browser });
  const likers = section(page, "Likers");

  await find(page, "post", id);

  await until(() => likers.getByRole("listitem").count(), 100);
  await likers.getByRole("button", { name: "Show more" }).click();
  await until(() => likers.getByRole("listitem").count(), 130);
  await likers.getByLabel("Reaction").selectOption("love (10)");
  await until(() => likers.getByRole("listitem").count(), 10);
  await section(page, "Log").getByRole("button", { name: "Show more" }).click();
  await until(() => section(page, "Log").getByRole("listitem").count(), 130);
  await until(async () => {
    await page.getByLabel("Period of the chart").selectOption("48 hours");
    return page.getByRole("img", { name: /likes? in this period/ }).getAttribute("aria-label");
  }, "130 likes in this period");
  await page.getByRole("button", { name: "Copy id" }).click();
  await until(() => page.evaluate(() => navigator.clipboard.readText()), id);
  await assertFitsWidth(page);
  await assertAccessible(page);
  assert.equal(await page.getByRole("button", { name: /…$/ }).count(), 0, "a read key has no actions");
});

test("the pages of a resource and a user survive a reload and Back", async (t) => {
  await like("photo", "theirs", "reader/1", { owner: "author & co" });
  await backend("PUT", `users/${encodeURIComponent("author & co")}/profile`, { name: "<script>name</script>" });
  const page = await openConsole(t);
  await find(page, "photo", "theirs");

  await page.locator(".facts").getByRole("link", { name: "author & co" }).click();
  await page.reload();
  await until(() => facts(page), ["0", "1", "<script>name</script>"]);
  await page.goBack();
  await until(() => facts(page), ["1", "author & co"]);
  await page.goBack();
  await page.getByRole("heading", { name: "Latest changes" }).waitFor();
});

test("space around a pasted id is left out, unless the id really has it", async (t) => {
  await batch(["pasted", "spaced "].map((id) => ({ op: "like", type: "photo", id, user: "u1" })));
  const page = await openConsole(t);

  await find(page, "photo", " pasted\t");
  await until(() => facts(page), ["1"]);
  await find(page, "photo", "spaced ");

  await page.getByText("This id begins or ends with a space.").waitFor();
  await until(() => facts(page), ["1"]);
});

test("a request shows while it runs, and an error goes with the next request", async (t) => {
  const page = await openConsole(t);
  await find(page, "photo", "x".repeat(256));
  await page.getByText(/id.*255/).waitFor();
  const reads = await hold(page, "resources/photo/slow");

  await find(page, "photo", "slow");

  await page.locator("#subject").getByText("Working…").waitFor();
  assert.equal(await page.getByText(/id.*255/).count(), 0);
  reads.release();
  await until(() => facts(page), ["0"]);
});

test("support blocks, hides, restores, merges and erases a user, each after a confirmation", async (t) => {
  await batch(["a", "b"].map((id) => ({ op: "like", type: "song", id, user: "suspect" })));
  const page = await openAsSupport(t, "user", { id: "suspect" });
  const count = async () => (await backend("GET", "resources/song/a")).count;

  await ask(page, "Erase", "cannot be undone");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await act(page, "Block", "Their 2 likes will stay");
  await outcome(page, "Blocked.");
  await assert.rejects(like("song", "c", "suspect"));
  await act(page, "Hide", "will leave every count");
  await outcome(page, "Blocked, and hid 2 likes.");
  assert.equal(await count(), 0);
  await act(page, "Restore", "will come back");
  await outcome(page, "Unblocked, and restored 2 likes.");

  const merge = await ask(page, "Merge", "will go to another user");
  await page.getByLabel("User to move them to").fill("cleared");
  await page.keyboard.press("Enter");
  await page.getByText("“cleared” has given 0 likes.").waitFor();
  await merge.click();
  await outcome(page, "Moved 2 likes to cleared.");
  assert.equal((await stored("song", "a", "cleared")).liked, true);

  await page.getByLabel("User id").fill("cleared");
  await page.keyboard.press("Enter");
  await until(() => facts(page), ["2", "0"]);
  await act(page, "Erase", "Their 2 likes");
  await outcome(page, "Erased 2 likes.");
  assert.equal(await count(), 0);
});

test("support locks, unlocks, merges and erases a resource", async (t) => {
  await like("song", "old", "u1");
  const page = await openAsSupport(t, "resource", { type: "song", id: "old" });

  await act(page, "Lock", "will refuse new likes");
  await until(() => facts(page), ["1", "Locked"]);
  await assert.rejects(like("song", "old", "u2"));
  await act(page, "Unlock", "will take new likes");
  await outcome(page, "Unlocked.");
  await page.reload();
  await section(page, "Log").getByText("is unlocked").waitFor();

  const merge = await ask(page, "Merge", "Its 1 like will move");
  await page.getByLabel("Id to move them to").fill("new ");
  await page.keyboard.press("Enter");
  await page.getByText("“new” has 0 likes.").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("“new” has 0 likes.").waitFor();
  assert.equal((await stored("song", "old", "u1")).liked, true, "Enter only checks the target");
  await merge.click();
  await outcome(page, "Moved 1 like to new.");
  await page.reload();
  await page.getByText("Its likes were merged into").getByRole("link", { name: "new" }).click();

  await until(() => facts(page), ["1"]);
  await like("song", "new", "u3");
  await act(page, "Erase", "Its 2 likes");
  await outcome(page, "Erased 2 likes.");
  assert.equal((await stored("song", "new", "u1")).liked, false);
});

test("support sets a scope and a time of posting, clears a reaction, and trashes and restores", async (t) => {
  await batch(["like", "love"].map((reaction) => ({ op: "like", type: "post", id: "set", user: reaction, reaction })));
  const page = await openAsSupport(t, "resource", { type: "post", id: "set" });
  const answer = async (label, consequence, text) => {
    await ask(page, label, consequence);
    await page.getByRole("dialog").getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
  };

  await answer("Set scope", "Only end users", "<b>staff</b>");
  await until(() => facts(page), ["2", "<b>staff</b>"]);
  await answer("Set time of posting", "The hot sort", "2026-01-31 14:00");
  await until(() => facts(page), ["2", "<b>staff</b>", "2026-01-31 14:00:00 UTC"]);
  const clear = await ask(page, "Clear a reaction", "Everyone will lose");
  await page.getByRole("dialog").getByRole("combobox").selectOption("love");
  await page.getByRole("button", { name: "Check" }).click();
  await clear.click();
  await outcome(page, "Cleared “love” from 1 like.");
  await act(page, "Trash", "its 1 like will leave");
  await outcome(page, "Trashed.");
  await until(async () => (await facts(page)).at(-1), "Trashed");
  await act(page, "Restore", "It will come back");
  await outcome(page, "Restored.");

  const { reactions, trashed } = await backend("GET", "resources/post/set");
  assert.deepEqual([reactions, trashed], [{ like: 1 }, undefined]);
});

test("a lock that took effect though its call failed is reported as done", async (t) => {
  await like("song", "unsure", "u1");
  const page = await openAsSupport(t, "resource", { type: "song", id: "unsure" });
  await page.route("**/v1/resources/song/unsure", async (route) => {
    const response = await route.fetch();
    await route.fulfill(route.request().method() === "PATCH" ? { status: 503, json: { status: 503 } } : { response });
  });

  await act(page, "Lock", "will refuse new likes");

  await outcome(page, "Locked. It is in force, though MySQL has not confirmed it yet.");
  await until(() => facts(page), ["1", "Locked"]);
  await page.unrouteAll({ behavior: "wait" });
});

test("a merge stays in view when Escape is pressed", async (t) => {
  await like("song", "escaping", "u1");
  const page = await openAsSupport(t, "resource", { type: "song", id: "escaping" });
  const calls = await hold(page, "admin/resources/song/escaping/merge");
  const merge = await ask(page, "Merge", "Its 1 like will move");
  await page.getByLabel("Id to move them to").fill("escaped");
  await page.keyboard.press("Enter");
  await merge.click();

  await press(page, "Escape", "Escape");

  await page.getByRole("dialog").getByRole("button", { name: "Stop" }).waitFor();
  calls.release();
  await outcome(page, "Moved 1 like to escaped.");
});
