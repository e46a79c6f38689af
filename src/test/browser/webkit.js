// Each form of the button in WebKit, which is Safari's engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy } from "./support/proxy.js";
import { backend, env, like, stored, tokenOf } from "./support/service.js";
import { until } from "./support/until.js";
import { startWebKit } from "./support/webdriver.js";

const [ENTER, ESCAPE, RIGHT] = ["\ue007", "\ue00c", "\ue014"];

test("in WebKit", async (t) => {
  const page = await startWebKit();
  t.after(page.stop);
  const open = (type, { user = "u1", service = env.guarded } = {}) => {
    const script = `<script src="${service}/widget.js" data-token="${user && tokenOf(user)}"></script>`;
    const elements = ["like", "likers"].map((tag) => `<plaudit-${tag} type="${type}" resource="w"></plaudit-${tag}>`);
    return page.goto(
      `${env.site}/story?${new URLSearchParams({ html: `<!doctype html>${script}${elements.join("")}` })}`,
    );
  };
  const texts = (name) => page.withParts(`[part~=${name}]`, (part) => part.textContent);
  const own = (type) => stored(type, "w", "u1");

  await t.test("a like, the picker, a live count and the likers", async () => {
    await open("post");
    await page.click("[part=button]");
    await until(async () => (await own("post")).reaction, "like");
    await page.click("[part=toggle]");
    await page.press(ESCAPE);
    assert.deepEqual(await page.withParts(":popover-open", () => true), []);
    await page.press(ENTER, RIGHT, ENTER);
    await until(async () => (await own("post")).reaction, "love");
    await like("post", "w", "u2");
    await until(() => texts("count"), ["2"]);
    await until(() => texts("name"), ["u2", "u1"]);
  });

  await t.test("votes", async () => {
    await open("answer");
    await page.click("[part=up]");
    await page.click("[part=down]");
    await until(async () => (await own("answer")).reaction, "down");
    await until(() => texts("count"), ["", "-1", ""]);
  });

  await t.test("emoji", async () => {
    await open("message");
    await page.click("[part=toggle]");
    await page.click("[part=reaction][value=❤]");
    await until(async () => (await own("message")).reaction, "❤");
    await page.click("[part~=chip]");
    await until(async () => (await own("message")).liked, false);
  });

  await t.test("stars", async () => {
    await open("film");
    await page.click("[part=star]:nth-child(3)");
    await until(async () => (await own("film")).chosen, { star: 3 });
    await page.click("[part=undo]");
    await until(async () => (await own("film")).liked, false);
    await page.press(RIGHT);
    await until(() => texts("summary"), ["2.0(1)"]);
  });

  await t.test("a new guest's claps at a service that hangs, on a page that is left at once", async (t) => {
    const proxy = await startProxy(t, env.guarded);
    await open("essay", { user: "", service: proxy.url });
    await until(() => texts("count"), ["0"]);
    const resume = proxy.hang();
    await page.click("[part=button]", 12);
    await page.goto(`${env.site}/elsewhere`);
    resume();
    await until(async () => (await backend("GET", "resources/essay/w")).amounts, { clap: 12 });
  });
});
