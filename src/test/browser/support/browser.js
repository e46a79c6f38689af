import axe from "axe-core";
import assert from "node:assert/strict";
import { after } from "node:test";
import { launchBrowser } from "./launch.js";
import { env, tokenOf } from "./service.js";
import { TIMEOUT_MS, until } from "./until.js";

export { until };

/** Firefox reports a failed connection as if the page had thrown. */
const NETWORK_NOTICE = /CORS request did not succeed|can’t establish a connection|was interrupted while the page/;

// Not awaited here: the runner would take the tests that load meanwhile for all of them, and clean up after those.
const launched = launchBrowser();
after(async () => (await launched).close());

/** A window of a browser of its own. The test fails if a page throws, or breaks its content security policy. */
export async function newWindow(t, options = {}) {
  const context = await (await launched).newContext({ locale: "en-US", ...options });
  const errors = [];
  context.setDefaultTimeout(TIMEOUT_MS);
  context.on("weberror", (error) => NETWORK_NOTICE.test(error.error().message) || errors.push(error.error().stack));
  context.on("console", (message) => {
    if (/Content.Security.Policy|Trusted ?(Type|HTML)/i.test(message.text())) errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

export const scriptTag = (token, service = env.guarded) =>
  `<script src="${service}/widget.js"${token ? ` data-token="${token}"` : ""}></script>`;

export const button = (id, type = "post") => `<plaudit-like type="${type}" resource="${id}"></plaudit-like>`;

/** Holds the page's requests to a route on their way out, until the test lets them go. */
export async function hold(page, route) {
  let requests = 0;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/v1/${route}`, async (held) => {
    requests++;
    await released;
    await held.continue();
  });
  return { requests: () => requests, release };
}

/** Notes the page's events of that name. The answer reads their details so far. */
export async function listen(page, name) {
  const heard = await page.evaluateHandle((name) => {
    const details = [];
    document.addEventListener(name, ({ detail }) => details.push(detail));
    return details;
  }, name);
  return () => heard.evaluate((details) => details);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The part that has the focus, or else the id of the element that has. */
export const focused = (page) =>
  page.evaluate(() => document.activeElement.shadowRoot?.activeElement.part.value ?? document.activeElement.id);

/** Opens a page of another site that embeds the button. */
export function embed(
  page,
  body,
  { user, service = env.guarded, token, lang = "en", head = "", path = "/story" } = {},
) {
  const script = scriptTag(token ?? (user && tokenOf(user)), service);
  const html = `<!doctype html><html lang="${lang}"><title>A site</title>${head}${script}<main><h1>A site</h1>${body}</main>`;
  return page.goto(`${env.site}${path}?${new URLSearchParams({ html })}`);
}

export async function visit(t, body, options) {
  const page = await newWindow(t, options?.browser);
  await embed(page, body, options);
  return page;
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
