import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, embed, newWindow, part, shows, until, visit } from "../support/browser.js";
import { batch, like, env } from "../support/service.js";

const list = (id, more = "") => `<plaudit-likers type="post" resource="${id}" ${more}></plaudit-likers>`;
const texts = (scope, name) => part(scope, name).allTextContents();
const likedAgo = (id, user, minutes) => {
  const likedAt = new Date(Date.now() - minutes * 60_000).toISOString();
  return { op: "like", type: "post", id, user, likedAt };
};

test("likers stand in time order, and a new one arrives on top and stands out", async (t) => {
  await batch([likedAgo("order", "early", 185), likedAgo("order", "late", 5.1), likedAgo("order", "first", 1500)]);
  const page = await visit(t, list("order"), { user: "u1" });
  await until(() => texts(page, "time"), ["5 minutes ago", "3 hours ago", "yesterday"]);

  await like("post", "order", "new", { reaction: "love" });

  await until(() => texts(page, "name"), ["new", "late", "early", "first"]);
  assert.deepEqual(await texts(part(page, "newest"), "time"), ["just now"]);
  assert.equal(await part(page, "newest").getByRole("img", { name: "Love" }).count(), 1);
  await until(() => page.evaluate(() => document.querySelector("plaudit-likers").shadowRoot.getAnimations()), []);
  await assertAccessible(page);
});

test("times are in the page's language, and move on by themselves", async (t) => {
  await batch([likedAgo("times", "u2", 0.01), likedAgo("times", "u3", 5.1)]);
  const page = await newWindow(t);
  await page.clock.install();
  await embed(page, list("times") + list("times", 'lang="de"'), { user: "u1", lang: "zh-CN" });
  await until(() => texts(page, "time"), ["刚刚", "5分钟前", "jetzt", "vor 5 Minuten"]);

  await page.clock.fastForward("02:00");

  await until(() => texts(page, "time"), ["2分钟前", "7分钟前", "vor 2 Minuten", "vor 7 Minuten"]);
});

test("a name or an id that contains HTML stays text", async (t) => {
  const name = `<img src=x onerror="document.title='run'">`;
  const id = "<b>bold</b>";
  await batch([{ op: "profile", user: "html", name }, likedAgo("html", "html", 1), likedAgo("html", id, 2)]);

  const page = await visit(t, list("html"), { user: "u1" });

  await until(() => texts(page, "name"), [name, id]);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a picture is shown, and an initial where it does not load", async (t) => {
  await batch([
    { op: "profile", user: "seen", name: "seen", avatarUrl: `${env.guarded}/assets/icon.svg` },
    { op: "profile", user: "gone", name: "élan", avatarUrl: `${env.guarded}/assets/missing.svg` },
    likedAgo("faces", "seen", 1),
    likedAgo("faces", "gone", 2),
  ]);

  const page = await visit(t, list("faces"), { user: "u1" });

  const read = (avatars) => avatars.map((avatar) => avatar.querySelector("img")?.complete ?? avatar.textContent);
  await until(() => part(page, "avatar").evaluateAll(read), [true, "É"]);
});

test("a long list shows its limit, oldest first if asked, and more on request", async (t) => {
  const users = Array.from({ length: 12 }, (_, i) => `reader-${i}`);
  await batch(users.map((user, i) => likedAgo("long", user, 100 - i)));
  const page = await visit(t, list("long", 'limit="2" order="oldest"'), { user: "u1" });
  await until(() => texts(page, "name"), users.slice(0, 2));
  assert.equal(await part(page, "newest").count(), 0);

  await page.getByRole("button", { name: "10 more" }).click();

  await until(() => texts(page, "name"), users);
  assert.deepEqual(await texts(part(page, "newest"), "name"), ["reader-11"]);
  assert.equal(await page.getByRole("button").count(), 0);
});

test("private likers are not listed, and the rest of the page works", async (t) => {
  await Promise.all([like("vote", "secret", "u2"), like("post", "secret", "u3")]);
  const vote = 'type="vote" resource="secret"';
  const body = `<plaudit-like ${vote}></plaudit-like><plaudit-likers ${vote}></plaudit-likers>${list("secret")}`;
  const page = await newWindow(t);
  const refused = page.waitForResponse((response) => response.status() === 403);

  await embed(page, body, { user: "u1" });

  await refused;
  await shows(page, 1);
  await until(() => texts(page, "name"), ["u3"]);
});

test("a row shows every reaction of its liker, with amounts, and votes as arrows", async (t) => {
  const given = (type, reaction, amount) => ({ op: "addReaction", type, id: "all", user: "u2", reaction, amount });
  await batch([
    given("message", "🎉"),
    given("message", "1️⃣"),
    given("story", "clap", 12),
    given("film", "star", 4),
    given("poll", "down"),
  ]);
  const lists = ["message", "story", "film", "poll"].map((type) => list("all").replace("post", type));

  const page = await visit(t, lists.join("") + button("all", "poll"), { user: "u1" });

  const faces = part(page, "liker").getByRole("img");
  const names = () => faces.evaluateAll((all) => all.map((face) => `${face.title.trim()}: ${face.textContent}`));
  await until(names, ["🎉: 🎉", "1⃣: 1️⃣", "Clap 12: 👏12", "4 of 5 stars: 4", "Downvote: "]);
  assert.equal(
    await faces.last().locator("path").getAttribute("d"),
    await part(page, "down").locator("path").getAttribute("d"),
  );
});

test("past a hundred likers the rest are a number, not a button", async (t) => {
  await batch(Array.from({ length: 130 }, (_, i) => likedAgo("crowd", `reader-${i}`, i)));
  const page = await visit(t, list("crowd", 'limit="90"'), { user: "u1" });

  await page.getByRole("button", { name: "40 more" }).click();

  await part(page, "rest").getByText("30 more").waitFor();
  assert.deepEqual([await part(page, "liker").count(), await page.getByRole("button").count()], [100, 0]);
});

test("those whose reaction is private are not promised as more likers", async (t) => {
  const votes = ["up", "up", "down", "down"];
  await batch(votes.map((reaction, i) => ({ op: "like", type: "answer", id: "unseen", user: `u${i}`, reaction })));

  const page = await visit(t, list("unseen", 'limit="1"').replace("post", "answer"), { user: "u1" });

  await page.getByRole("button", { name: "1 more" }).waitFor();
});
