import assert from "node:assert/strict";
import { test } from "node:test";
import { click, embed, newWindow, shows, until, visit } from "../support/browser.js";
import { like, env, stored } from "../support/service.js";

const idAt = (page, address) =>
  page.evaluate((address) => {
    history.pushState(null, "", address);
    return document.querySelector("plaudit-like").resourceId.replace(location.origin, "");
  }, address);

for (const announced of [true, false]) {
  test(`after pushState a click likes the new post, ${announced ? "with" : "without"} the Navigation API`, async (t) => {
    const [first, second] = [`/posts/1-${announced}`, `/posts/2-${announced}`];
    await like("page", env.site + first, "u1");
    const page = await newWindow(t);
    if (!announced) await page.addInitScript(() => (window.navigation = undefined));
    await embed(page, "<plaudit-like></plaudit-like>", { user: "u1", path: first });
    await shows(page, 1, true);

    await page.evaluate((address) => history.pushState(null, "", address), second);
    if (announced) await shows(page, 0);
    await click(page);

    await until(async () => (await stored("page", env.site + second, "u1")).liked, true);
    assert.equal((await stored("page", env.site + first, "u1")).liked, true);
  });
}

test("a button follows a canonical link that changes", async (t) => {
  await like("page", "https://blog.example/b", "u2");
  const page = await visit(t, "<plaudit-like></plaudit-like>", {
    head: `<link rel="canonical" href="https://blog.example/a">`,
  });
  await shows(page, 0);

  await page.evaluate(() => (document.querySelector("link").href = "https://blog.example/b"));

  await shows(page, 1);
});

test("a page whose encoded address is too long for an id can be liked, apart from its neighbour", async (t) => {
  const title = "一个很长的标题".repeat(6);
  const canonical = (end) => ({
    user: "u1",
    head: `<link rel="canonical" href="https://blog.example/${title}${end}">`,
  });
  const page = await visit(t, "<plaudit-like></plaudit-like>", canonical("上"));

  await click(page);

  const id = `${new URL(`https://blog.example/${title}`).href.slice(0, 238)}#9df415a98cac0b32`;
  await until(async () => (await stored("page", id, "u1")).liked, true);
  await embed(page, "<plaudit-like></plaudit-like>", canonical("下"));
  await shows(page, 0);
});

test("default ids are those of the first release", async (t) => {
  const page = await visit(t, "<plaudit-like></plaudit-like>");
  const longest = `/${"a".repeat(254 - env.site.length)}`;

  for (const path of ["/a/", "/a/index.html", "/%e7", "/%E7", "/%41", longest]) {
    assert.equal(await idAt(page, `${path}?p=1#/x`), path);
  }
});

test("id-from gives one id to the spellings of an address, and its own to each chosen parameter or fragment", async (t) => {
  const page = await visit(t, `<plaudit-like id-from="?p #"></plaudit-like>`);

  for (const [address, id] of [
    ["/a/", "/a/"],
    ["/a/index.html", "/a/"],
    ["/%e7%8c%ab/%41%2f", "/%E7%8C%AB/A%2F"],
    ["/?utm_source=mail&p=7", "/?p=7"],
    ["/?p=8", "/?p=8"],
    ["/#/posts/9", "/#/posts/9"],
  ]) {
    assert.equal(await idAt(page, address), id);
  }
});
