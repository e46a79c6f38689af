import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { startForum } from "../../../examples/forum/dev.js";
import { assertAccessible, newWindow, part, until } from "./support/browser.js";

const [BREAD, BOOK, RULES, WELCOME] = [
  "My first sourdough rose!",
  "Middlemarch: worth its 900 pages?",
  "A draft of the new rules",
  "Welcome. Say who you are",
];

describe("the example forum", () => {
  let forum;
  after(() => forum?.stop());

  /** Gives a window on the forum's sample data. */
  async function visit(t) {
    if (forum) await forum.reset();
    else forum = await startForum(0);
    const page = await newWindow(t);
    await page.goto(forum.url);
    return page;
  }

  test("a guest's vote moves the front page, notifies the author, and stays theirs when they sign up", async (t) => {
    const page = await visit(t);
    assert.deepEqual(await texts(page), [BREAD, BOOK, WELCOME]);
    await save(part(post(page, BOOK), "up"));
    await signIn(page, "gil");

    await until(() => part(post(page, BOOK), "up").getAttribute("aria-pressed"), "true");
    await save(part(post(page, BREAD), "down"));
    await signIn(page, "dan");
    await save(part(post(page, BOOK), "up"));
    await signIn(page, "cat");

    assert.deepEqual(await texts(page), [BOOK, BREAD, WELCOME]);
    assert.equal(await page.locator("output").innerText(), "cat, 7 karma");
    assert.deepEqual(await listed(page, "This week's authors"), ["ann: 5", "cat: 5", "bob: 3"]);
    await until(async () => (await page.reload(), await listed(page, "Notifications"))[0], `A guest liked “${BOOK}”`);
    await signIn(page, "bob");
    assert.doesNotMatch((await listed(page, "Notifications")).join(), /gil/);
  });

  test("a member posts, comments, reacts and rates", async (t) => {
    const page = await visit(t);
    await signIn(page, "ann");
    await save(part(post(page, BOOK), "star").nth(3));
    await save(part(post(page, BREAD), "chip").filter({ hasText: "🍞" }));
    await follow(page.getByRole("link", { name: BREAD }));
    await page.getByLabel("A comment").fill("<b>Well</b> done");
    await follow(page.getByRole("button", { name: "Reply" }));

    assert.deepEqual(await texts(page), [
      BREAD,
      "Try a hotter oven next time.",
      "Yeast would have been quicker.",
      "<b>Well</b> done",
    ]);
    await until(() => part(part(page, "chip").filter({ hasText: "🍞" }), "count").innerText(), "2");
    await follow(page.getByRole("link", { name: "books" }));
    await until(() => part(page, "average").innerText(), "4.0");
    await assertAccessible(page);
  });

  test("a private group is for its members, and a moderator's delete can be undone", async (t) => {
    const page = await visit(t);
    await signIn(page, "ann");
    await follow(post(page, BREAD).getByRole("button", { name: "Delete" }));
    assert.deepEqual(await texts(page), [BOOK, RULES, WELCOME]);
    assert.deepEqual(await listed(page, "This week's authors"), ["ann: 5", "cat: 2"]);
    await follow(page.getByRole("button", { name: "Undo" }));
    await signIn(page, "bob");

    assert.deepEqual(await texts(page), [BREAD, BOOK, WELCOME]);
    assert.equal(await page.locator("output").innerText(), "bob, 4 karma");
    await page.locator("main").evaluate((main) => (main.innerHTML = `<plaudit-like type="topic" resource="3">`));
    await part(page, "up").click({ force: true });
    await until(() => part(page, "message").innerText(), "This is for members only.");
  });

  test("a webhook that is not signed, and a guest's id with another's token, are refused", async () => {
    forum ??= await startForum(0);
    const send = async (path, body) => (await fetch(forum.url + path, { method: "POST", body })).status;
    const service = (await (await fetch(forum.url)).text()).match(/src="(\S+)\/widget.js"/)[1];
    const { token } = await (await fetch(`${service}/v1/guests`, { method: "POST" })).json();
    const guest = JSON.stringify({ user: "guest:other", token });

    assert.equal(await send("/webhook", `{"data": {"changes": []}}`), 401);
    assert.equal(await send("/sign-in", new URLSearchParams({ name: "mal", guest })), 403);
  });
});

const post = (page, text) => page.locator("article", { hasText: text });

const texts = (page) => page.locator("article > div > :first-child").allInnerTexts();

const listed = (page, title) => page.getByRole("region", { name: title }).getByRole("listitem").allInnerTexts();

/** Clicks a link or a form's button, and waits for the next page. */
const follow = (control) => Promise.all([control.page().waitForEvent("load"), control.click()]);

/** Clicks a part of a Plaudit button, and waits until that is saved. */
const save = (control) => Promise.all([control.page().waitForResponse(/\/v1\/(batch|guests)/), control.click()]);

async function signIn(page, name) {
  const signOut = page.getByRole("button", { name: "Sign out" });
  if (await signOut.count()) await follow(signOut);
  await page.getByLabel("Name").fill(name);
  await follow(page.getByRole("button", { name: "Sign in or up" }));
}
