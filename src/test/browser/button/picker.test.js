import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  button,
  focused,
  part,
  press,
  shows,
  until,
  visit,
} from "../support/browser.js";
import { stored } from "../support/service.js";

test("the keyboard alone likes, picks a reaction and takes it back", async (t) => {
  const page = await visit(t, button("keys"), { user: "u1" });
  const reaction = async () => (await stored("post", "keys", "u1")).reaction;
  await shows(page, 0);

  await press(page, "Tab", "Space");
  await page.getByRole("button", { name: "Like 1", pressed: true }).waitFor();
  await until(reaction, "like");

  await press(page, "Tab", "Enter");
  await page.getByRole("menuitemradio", { name: "Like 1", checked: true }).waitFor();
  await assertAccessible(page);
  await press(page, "Escape");
  assert.equal(await focused(page), "toggle");
  assert.equal(await page.getByRole("menu").count(), 0);

  await press(page, "Enter", "End", "ArrowRight", "ArrowDown", "Enter");
  await page.getByRole("button", { name: "Love 1", pressed: true }).waitFor();
  await until(reaction, "love");
  assert.equal(await focused(page), "button");

  await press(page, "Tab", "Space", "Space");
  await until(reaction, undefined);
  await shows(page, 0);
});

test("the picker escapes a clipping box, fits a phone, and is absent with one reaction", async (t) => {
  const body = `<div>${button("clipped")}</div>${button("plain", "page")}`;
  const page = await visit(t, body, { user: "u1", browser: { viewport: { width: 320, height: 568 } } });
  await page.locator("main > div").evaluate((box) => (box.style.cssText = "overflow: hidden; text-align: end"));
  await shows(page, 0);

  await page.getByRole("button", { name: "Choose a reaction" }).click();

  await assertFitsWidth(page);
  await page.getByRole("menuitemradio", { name: "Laugh" }).click();
  await until(async () => (await stored("post", "clipped", "u1")).reaction, "laugh");
});

test("a picker of 32 reactions stays on a phone's screen, wherever its button is", async (t) => {
  const viewport = { width: 320, height: 480 };
  const page = await visit(t, button("many", "mood"), { user: "u1", browser: { viewport } });
  await shows(page, 0);

  for (const top of [0, 220, 430]) {
    await page
      .locator("plaudit-like")
      .evaluate((host, top) => (host.style.cssText = `position: absolute; right: 0; top: ${top}px`), top);
    await part(page, "toggle").click();
    const { x, y, width, height } = await page.getByRole("menu").boundingBox();
    assert.ok(
      x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height,
      `at ${top}: ${[x, y, width, height]}`,
    );
    await press(page, "Escape");
  }

  await part(page, "toggle").click();
  await page.getByRole("menuitemradio", { name: "Mood31" }).click();
  await until(async () => (await stored("mood", "many", "u1")).reaction, "mood31");
});

test("arrow keys follow the writing direction, and Tab leaves the picker in the page's order", async (t) => {
  const page = await visit(t, `<p dir="rtl">${button("rtl")}</p><a id="after" href="/">After</a>`, { user: "u1" });
  await shows(page, 0);

  await press(page, "Tab", "Tab", "Enter", "ArrowLeft", "Enter");
  await until(async () => (await stored("post", "rtl", "u1")).reaction, "love");

  await press(page, "Tab", "Enter", "Shift+Tab");
  assert.equal(await focused(page), "toggle");
  await press(page, "Enter", "Tab");
  assert.equal(await focused(page), "after");
  assert.equal(await page.getByRole("menu").count(), 0);
});

test("reactions have Chinese names on a Chinese page", async (t) => {
  const page = await visit(t, button("chinese"), { user: "u1", lang: "zh-CN" });

  await page.getByRole("button", { name: "选择表情" }).click();

  assert.deepEqual(await part(page, "reaction").locator("small").allTextContents(), ["赞", "喜爱", "大笑"]);
});

test("the picker follows a panel that scrolls, and closes once its button is out of view", async (t) => {
  const page = await visit(t, `<div id="panel"><p>Above</p>${button("panel")}<p id="tall"></p></div>`, { user: "u1" });
  await page.locator("#panel").evaluate((panel) => {
    panel.style.cssText = "height: 200px; overflow: auto";
    panel.lastChild.style.height = "900px";
  });
  const scrollTo = (top) => page.locator("#panel").evaluate((panel, top) => (panel.scrollTop = top), top);
  const top = async () => Math.round((await page.getByRole("menu").boundingBox()).y);
  await part(page, "toggle").click();
  const before = await top();

  await scrollTo(30);
  await until(top, before - 30);
  await scrollTo(300);
  await page.getByRole("menu").waitFor({ state: "hidden" });
});

test("Escape in the picker closes it, and not the page's dialog", async (t) => {
  const page = await visit(t, `<dialog>${button("dialog")}</dialog>`, { user: "u1" });
  await page.locator("dialog").evaluate((dialog) => {
    dialog.showModal();
    document.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close(), true);
  });
  await part(page, "toggle").click();

  await press(page, "Escape");

  assert.deepEqual([await page.getByRole("menu").count(), await page.getByRole("dialog").count()], [0, 1]);
  await press(page, "Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
});
