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
