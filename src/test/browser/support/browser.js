import axe from "axe-core";
import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "./chromium.js";
import { env, tokenOf } from "./service.js";

const TIMEOUT_MS = 20_000;

// Not awaited here: the runner would take the tests that load meanwhile for all of them, and clean up after those.
const launched = launchChromium();
after(async () => (await launched).close());

/** A window of a browser of its own. The test fails if a page throws, or breaks its content security policy. */
export async function newWindow(t, options = {}) {
  const context = await (await launched).newContext({ locale: "en-US", ...options });
  const errors = [];
  context.setDefaultTimeout(TIMEOUT_MS);
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("console", (message) => {
    if (/Content.Security.Policy|Trusted ?(Type|HTML)/i.test(message.text())) errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** Opens a page of another site that embeds the button. */
export function embed(page, body, { user, service = env.guarded, lang = "en", head = "" } = {}) {
  const token = user ? ` data-token="${tokenOf(user)}"` : "";
  const script = `<script src="${service}/widget.js"${token}></script>`;
  const html = `<!doctype html><html lang="${lang}"><title>A site</title>${head}${script}<main><h1>A site</h1>${body}</main>`;
  return page.goto(`${env.site}/story?${new URLSearchParams({ html })}`);
}

export async function visit(t, body, options) {
  const page = await newWindow(t, options?.browser);
  await embed(page, body, options);
  return page;
}

/** Waits until a reading is as expected. */
export async function until(read, expected) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(25)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (mismatch) {
      if (Date.now() > deadline) throw mismatch;
    }
  }
}

export const part = (scope, name) => scope.locator(`[part~=${name}]`);

/** Waits until the first button in the scope shows this count, pressed or not. */
export function shows(scope, count, pressed = false) {
  const read = (button) => [button.querySelector("[part=count]").textContent, button.ariaPressed];
  return until(() => part(scope, "button").first().evaluate(read), [String(count), String(pressed)]);
}

export const click = (scope) => part(scope, "button").first().click();

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`)}`),
    [],
  );
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
