import assert from "node:assert/strict";
import { test } from "node:test";
import { newWindow, until } from "../support/browser.js";
import { env } from "../support/service.js";

test("/docs lists every path and tries one out, under its policy and with nothing from elsewhere", async (t) => {
  const { paths } = await (await fetch(`${env.guarded}/openapi.json`)).json();
  const page = await newWindow(t);
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));

  const response = await page.goto(`${env.guarded}/docs/`);

  assert.match(response.headers()["content-security-policy"], /^default-src 'none'; script-src 'self';/);
  const listed = () => page.locator("[data-path]").evaluateAll((all) => new Set(all.map((a) => a.dataset.path)).size);
  await until(listed, Object.keys(paths).length);
  await page.locator('[data-path="/health/live"]').click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").getByText("200", { exact: true }).waitFor();
  assert.deepEqual([...origins], [env.guarded]);
});

test("the forms in /docs work as they are given, and the socket has none", async (t) => {
  const page = await newWindow(t);
  await page.goto(`${env.open}/docs`);

  for (const operation of ["Likes-like", "Resources-feed", "Resources-series", "Resources-ranking"]) {
    const form = page.locator(`#operations-${operation}`);
    await form.locator("[data-path]").click();
    await form.getByRole("button", { name: "Try it out" }).click();
    await form.getByRole("button", { name: "Execute" }).click();
    await until(() => form.locator(".live-responses-table tbody .response-col_status").textContent(), "200");
  }
  const socket = page.locator(".opblock", { has: page.locator('[data-path="/v1/live"]') });
  await socket.locator("[data-path]").click();
  await socket.getByRole("heading", { name: "Responses" }).waitFor();
  assert.equal(await socket.getByRole("button", { name: "Try it out" }).count(), 0);
});
