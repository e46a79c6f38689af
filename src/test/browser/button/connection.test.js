import assert from "node:assert/strict";
import { test } from "node:test";
import { button, embed, newWindow, part, shows, until, visit } from "../support/browser.js";
import { startProxy } from "../support/proxy.js";
import { like, env } from "../support/service.js";

const counts = (page) => part(page, "count").allTextContents();

/** A window that notes its lookups, its sockets, and the resources whose counts they have brought. */
async function watchedWindow(t) {
  const page = await newWindow(t);
  const traffic = { lookups: 0, sockets: 0, live: new Set(), sent: [] };
  page.on("request", (request) => (traffic.lookups += request.url().endsWith("/lookup")));
  page.on("websocket", (socket) => {
    traffic.sockets++;
    socket.on("framesent", ({ payload }) => traffic.sent.push(JSON.parse(payload)));
    socket.on("framereceived", ({ payload }) => {
      const { event, id } = JSON.parse(payload);
      if (event === "count") traffic.live.add(id);
    });
  });
  return { page, traffic };
}

test("all buttons on a page share one lookup and one socket", async (t) => {
  const { page, traffic } = await watchedWindow(t);
  const body = Array.from({ length: 40 }, (_, i) => button(`shared-${i}`, i % 2 ? "post" : "page")).join("");
  await embed(page, body + button("shared-1"), { user: "u1" });
  await until(() => traffic.live.size, 40);

  await like("post", "shared-1", "u2");

  await until(async () => (await counts(page)).filter((count) => count === "1").length, 2);
  assert.deepEqual([traffic.lookups, traffic.sockets], [1, 1]);
});

test("past the limits of a lookup and a socket, every button has its count and the last 500 are live", async (t) => {
  const { page, traffic } = await watchedWindow(t);
  await embed(page, "", { user: "u1" });

  await page.evaluate(() => {
    for (let i = 0; i < 520; i++) {
      document.body.appendChild(document.createElement("plaudit-like")).setAttribute("resource", `many-${i}`);
    }
  });

  await until(() => traffic.live.has("many-519"), true);
  await like("page", "many-519", "u2");
  await until(async () => (await counts(page)).join(""), `${"0".repeat(519)}1`);
  assert.deepEqual([traffic.lookups, traffic.sockets], [6, 1]);
});

test("after the connection is lost, the button catches up and is live again", async (t) => {
  const proxy = await startProxy(t, env.guarded);
  const { page, traffic } = await watchedWindow(t);
  await embed(page, button("reconnect"), { user: "u1", service: proxy.url });
  await until(() => traffic.live.size, 1);

  proxy.disconnect();
  traffic.live.clear();
  await like("post", "reconnect", "u1");
  await like("post", "reconnect", "u2");
  await page.waitForEvent("requestfailed");
  await shows(page, 0);
  proxy.reconnect();

  await shows(page, 2, true);
  await until(() => traffic.live.size, 1);
  await like("post", "reconnect", "u3");
  await shows(page, 3, true);
});

test("a socket that goes silent without closing is replaced", async (t) => {
  const page = await newWindow(t);
  let sockets = 0;
  await page.clock.install();
  await page.routeWebSocket("**/live", (socket) => sockets++ && socket.connectToServer());
  await embed(page, button("silent"), { user: "u1" });
  await until(() => sockets, 1);
  await like("post", "silent", "u2");

  await page.clock.runFor(41_000);

  await shows(page, 1);
  await until(() => sockets, 2);
});

test("a button that is given another resource follows that one and drops the first", async (t) => {
  await like("post", "second", "u1");
  const { page, traffic } = await watchedWindow(t);
  await embed(page, button("first") + button("stays"), { user: "u1" });
  await until(() => traffic.live.size, 2);

  await page.evaluate(() => document.querySelector("plaudit-like").setAttribute("resource", "second"));

  await shows(page, 1, true);
  const dropped = () => traffic.sent.filter(({ op }) => op === "unsubscribe").flatMap(({ resources }) => resources);
  await until(dropped, [{ type: "post", id: "first" }]);
});

test("a bad id or an undeclared type blanks its own button and no other", async (t) => {
  const body = button("good") + button("x".repeat(256)) + button("good", "undeclared") + button("also good");
  const page = await visit(t, body, { user: "u1" });

  await until(() => counts(page), ["0", "", "0"]);
  await like("post", "also good", "u2");
  await until(() => counts(page), ["0", "", "1"]);
});
