import { newWindow, until } from "./browser.js";
import { env } from "./service.js";

export const health = (page) => page.locator("#redis, #mysql").allTextContents();

export async function enterKey(page, key) {
  await page.getByLabel("Key").fill(key);
  await page.keyboard.press("Enter");
}

export async function signIn(page, key, address) {
  await page.goto(address);
  await enterKey(page, key);
  await page.locator("#console").waitFor();
}

export async function openConsole(t, { service = env.guarded, browser } = {}) {
  const page = await newWindow(t, browser);
  await signIn(page, env.readKey, service);
  await until(() => health(page), ["up", "up"]);
  return page;
}

export const section = (page, name) =>
  page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
export const facts = (page) => page.locator(".facts dd").allTextContents();
export const outcome = (page, text) => page.getByRole("status").getByText(text, { exact: true }).waitFor();

export async function find(page, type, id) {
  await page.getByLabel("Resource type").fill(type);
  await page.getByLabel("Resource id").fill(id);
  await page.keyboard.press("Enter");
}

export async function openAsSupport(t, kind, address, browser) {
  const page = await newWindow(t, browser);
  await signIn(page, env.supportKey, `${env.guarded}/#${kind}?${new URLSearchParams(address)}`);
  return page;
}

/** Opens an action's confirmation, checks what it says, and returns its button. */
export async function ask(page, label, consequence) {
  await page
    .getByRole("button", { name: `${label}…`, exact: true })
    .first()
    .click();
  await page.getByRole("dialog").getByText(consequence).waitFor();
  return page.getByRole("dialog").getByRole("button", { name: label });
}

export const act = async (page, label, consequence) => (await ask(page, label, consequence)).click();
