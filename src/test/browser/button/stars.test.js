import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, focused, part, press, until, visit } from "../support/browser.js";
import { batch, stored } from "../support/service.js";

const rate = (id, user, amount) => ({ op: "addReaction", type: "film", id, user, reaction: "star", amount });
const rating = async (id) => (await stored("film", id, "critic")).chosen?.star;
const summary = (page, name) => page.getByRole("img", { name, exact: true }).waitFor();

/** How much of each star is filled, in tenths. */
const fills = (page) =>
  part(page, "star").evaluateAll((stars) =>
    stars.map((star) => Math.round((10 * star.lastChild.clientWidth) / star.clientWidth)),
  );

test("stars show the average, preview a rating, and take one, a change and its withdrawal", async (t) => {
  await batch([rate("seen", "u1", 5), rate("seen", "u2", 2)]);
  const page = await visit(t, button("seen", "film"), { user: "critic" });
  await page.locator("main").evaluate((main) => (main.style.textAlign = "right"));
  const star = (n) => page.getByRole("radio", { name: `${n} of 5 stars` });
  await summary(page, "Average 3.5, rated by 2");
  assert.deepEqual(await fills(page), [10, 10, 10, 5, 0]);
  const place = await star(2).boundingBox();

  await star(2).hover();
  assert.deepEqual(await fills(page), [10, 10, 0, 0, 0]);
  await star(2).dblclick();
  await summary(page, "Average 3.0, rated by 3");
  await until(() => rating("seen"), 2);
  assert.deepEqual(await star(2).boundingBox(), place);

  await star(1).click();
  await until(() => rating("seen"), 1);
  await page.reload();
  await page.getByRole("radio", { name: "1 of 5 stars", checked: true }).waitFor();
  await assertAccessible(page);

  await page.getByRole("button", { name: "Take back your rating" }).click();
  await until(() => rating("seen"), undefined);
  await summary(page, "Average 3.5, rated by 2");
});

test("stars are one stop for Tab, and arrows choose", async (t) => {
  const page = await visit(t, `${button("keys", "film")}<a id="after" href="/">After</a>`, { user: "critic" });
  await summary(page, "No ratings yet");

  await press(page, "Tab", "Tab");
  assert.equal(await focused(page), "after");
  await press(page, "Shift+Tab", "ArrowRight", "ArrowRight");
  await until(() => rating("keys"), 3);
  await press(page, "End", "ArrowLeft");
  await until(() => rating("keys"), 4);
  await press(page, "Tab", "Enter");

  await until(() => rating("keys"), undefined);
  assert.equal(await focused(page), "star");
});
