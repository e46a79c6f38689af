import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  click,
  embed,
  focused,
  hold,
  newWindow,
  part,
  press,
  until,
  visit,
} from "../support/browser.js";
import { startProxy } from "../support/proxy.js";
import { backend, batch, like, env, stored } from "../support/service.js";

const chosen = async (type, id, user) => (await stored(type, id, user)).chosen;
const react = (type, id, user, reaction, amount) => ({ op: "addReaction", type, id, user, reaction, amount });
const count = (page) => part(page, "count").first().textContent();

test("votes are two arrows around a score that has the weights and the base", async (t) => {
  await backend("PATCH", "resources/answer/votes", { base: 10 });
  const page = await visit(t, button("votes", "answer"), { user: "voter" });
  const score = (value) => page.getByRole("group", { name: `Score ${value}`, exact: true }).waitFor();
  await score(10);
  const writes = await hold(page, "batch");

  await press(page, "Tab", "Space");
  await score(12);
  await press(page, "Tab", "Enter");
  await score(9);
  writes.release();

  await until(async () => (await stored("answer", "votes", "voter")).reaction, "down");
  await like("answer", "votes", "other", { reaction: "up" });
  await score(11);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Downvote", pressed: true }).click();
  await score(12);
  await until(async () => (await stored("answer", "votes", "voter")).liked, false);
});

test("emoji are a row of toggles, with a picker to add one", async (t) => {
  await batch([react("message", "row", "other", "🎉"), react("message", "row", "other", "constructor")]);
  const page = await visit(t, button("row", "message"), { user: "chatty" });
  const pick = async (name) => {
    await part(page, "toggle").click();
    await page.getByRole("menuitemcheckbox", { name }).click();
  };

  await page.getByRole("button", { name: "🎉 1", pressed: false }).click();
  await pick("❤");
  await page.getByRole("button", { name: "Constructor 1" }).click();

  await until(() => chosen("message", "row", "chatty"), { "🎉": 1, "❤": 1, constructor: 1 });
  await page.getByRole("button", { name: "🎉 2", pressed: true }).waitFor();
  await pick("👀");
  await page.getByRole("alert").getByText("Too many reactions.").waitFor();
  await page.mouse.move(0, 0);
  await until(() => part(page, "chip").count(), 3);
  await assertAccessible(page);

  await page.getByRole("button", { name: "❤ 1" }).focus();
  await press(page, "Space");
  await until(() => chosen("message", "row", "chatty"), { "🎉": 1, constructor: 1 });
  assert.equal(await focused(page), "toggle");
});

test("rapid claps go out as few writes, stop at the limit, and can be taken back", async (t) => {
  await batch([react("story", "claps", "other", "clap", 5), { op: "set", type: "story", id: "claps", base: 100 }]);
  const page = await visit(t, button("claps", "story"), { user: "fan" });
  await until(() => count(page), "105");
  const writes = await hold(page, "batch");
  writes.release();

  await part(page, "button").evaluate((clap) => Array.from({ length: 25 }, () => clap.click()));

  assert.equal(await count(page), "125");
  await until(() => chosen("story", "claps", "fan"), { clap: 20 });
  assert.equal(writes.requests(), 2);
  await page.getByRole("alert").getByText("You have given all you can.").waitFor();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Take back your 20" }).click();
  await until(async () => (await stored("story", "claps", "fan")).liked, false);
  assert.equal(await count(page), "105");
});

test("claps before the first lookup has answered add to the reader's earlier ones", async (t) => {
  await batch([react("story", "again", "fan", "clap", 7)]);
  const page = await newWindow(t);
  const lookups = await hold(page, "lookup");
  await embed(page, button("again", "story"), { user: "fan" });

  await page.getByRole("button", { name: "Clap" }).click({ clickCount: 2 });
  lookups.release();

  await until(() => chosen("story", "again", "fan"), { clap: 9 });
  await until(() => count(page), "9");
});

test("claps that still wait are sent when the page is left", async (t) => {
  const page = await visit(t, button("leaving", "story"), { user: "fan" });
  await until(() => count(page), "0");
  await click(page);
  await until(() => chosen("story", "leaving", "fan"), { clap: 1 });

  await part(page, "button").evaluate((clap, elsewhere) => {
    Array.from({ length: 4 }, () => clap.click());
    location.href = elsewhere;
  }, `${env.site}/elsewhere`);
  // Chromium may never finish closing a window that is in the middle of a navigation.
  await page.waitForURL("**/elsewhere");

  await until(async () => (await chosen("story", "leaving", "fan")).clap, 5);
});

test("a clap adds to those that the reader has given on another device", async (t) => {
  const page = await visit(t, button("devices", "story"), { user: "fan" });
  await until(() => count(page), "0");
  await batch([react("story", "devices", "fan", "clap", 12)]);
  await until(() => count(page), "12");

  await click(page);

  await until(() => chosen("story", "devices", "fan"), { clap: 13 });
});

test("a guest who claps on a type without guests is asked to sign in", async (t) => {
  const page = await visit(t, button("guest-claps", "page") + button("guest-claps", "story"));
  await click(page);
  await until(async () => (await backend("GET", "resources/page/guest-claps")).count, 1);

  await page.getByRole("button", { name: "Clap" }).click();

  await page.getByText("Sign in to like this.").waitFor();
});

for (const textAlign of ["right", "center"]) {
  test(`thirty taps in one spot are thirty claps, with the button aligned ${textAlign}`, async (t) => {
    const page = await visit(t, button(textAlign, "essay"), { user: "fan" });
    await page.locator("main").evaluate((main, textAlign) => (main.style.textAlign = textAlign), textAlign);
    await until(() => count(page), "0");
    const { x, y, width, height } = await part(page, "button").boundingBox();

    for (let taps = 0; taps < 30; taps++) await page.mouse.click(x + width - 8, y + height / 2);

    await until(() => chosen("essay", textAlign, "fan"), { clap: 30 });
  });
}

test("no chip comes or goes, and no arrow moves, while the pointer is on the element", async (t) => {
  await batch([
    react("message", "still", "u1", "🎉"),
    react("message", "still", "u2", "👀"),
    { op: "set", type: "answer", id: "still", base: 9 },
  ]);
  const page = await visit(t, `<p>${button("still", "message")}<p>${button("still", "answer")}`, { user: "u1" });
  await page.locator("main").evaluate((main) => (main.style.textAlign = "right"));
  const places = (name) => part(page, name).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().x));
  await until(() => part(page, "chip").count(), 2);
  const [chips, arrows] = [await places("chip"), await places("up")];

  await page.getByRole("button", { name: "🎉 1" }).click();
  await batch([react("message", "still", "u3", "🔥"), react("message", "still", "u3", "👀")]);
  await page.getByRole("button", { name: "👀 2" }).waitFor();
  assert.deepEqual(await places("chip"), chips);

  await part(page, "up").click();
  await page.getByRole("group", { name: "Score 11" }).waitFor();
  assert.deepEqual(await places("up"), arrows);
  await until(() => part(page, "chip").locator("[part=icon]").allTextContents(), ["👀", "🔥"]);
});

test("a reaction is called by its name, also if that is a message's key", async (t) => {
  await batch(["locked", "failed"].map((reaction) => react("message", "named", "u2", reaction)));
  const words = `text-locked="Shut." text-reaction-failed="Oops"`;

  const page = await visit(t, `<plaudit-like type="message" resource="named" ${words}></plaudit-like>`);

  await until(async () => (await part(page, "label").allTextContents()).sort(), ["Locked", "Oops"]);
});

for (const [who, user] of [
  ["a user", "fan"],
  ["a new guest", undefined],
]) {
  test(`${who} who claps at a service that hangs, and reloads, sees and gets every clap`, async (t) => {
    const id = `hung-${user}`;
    const proxy = await startProxy(t, env.guarded);
    const page = await visit(t, button(id, "essay"), { user, service: proxy.url });
    await until(() => count(page), "0");
    const resume = proxy.hang();

    await part(page, "button").click({ clickCount: 12 });
    await page.goto(`${env.site}/elsewhere`);
    resume();

    await until(async () => (await backend("GET", `resources/essay/${id}`)).amounts, { clap: 12 });
    await page.goBack();
    await page.getByRole("button", { name: "Take back your 12" }).waitFor();
    await until(() => count(page), "12");
  });
}
