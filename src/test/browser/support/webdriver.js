import { spawn } from "node:child_process";
import { once } from "node:events";
import { findProgram } from "./launch.js";
import { freePort } from "./nginx.js";
import { until } from "./until.js";

/** A window of WebKitGTK. Playwright drives only a WebKit of its own, so this speaks WebDriver. */
export async function startWebKit() {
  const port = await freePort();
  const driver = spawn(findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), [`--port=${port}`], { stdio: "ignore" });
  const exited = once(driver, "exit");
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await until(async () => (await send("status")).ready, true);
  const session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
  const run = (script, ...args) =>
    send(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });
  const act = (type, actions) => send(`${session}/actions`, { actions: [{ id: type, type, actions }] });

  /** Calls `use` in the page with the parts that match, of all its elements. */
  const withParts = (selector, use) =>
    run(
      `(selector) => [...document.querySelectorAll("plaudit-like, plaudit-likers")]
        .flatMap((host) => [...host.shadowRoot.querySelectorAll(selector)]).map(${use})`,
      selector,
    );

  return {
    goto: (url) => send(`${session}/url`, { url }),
    withParts,
    async click(selector, times = 1) {
      await until(async () => (await withParts(selector, (part) => part.checkVisibility()))[0], true);
      const [{ x, y, width, height }] = await withParts(selector, (part) => part.getBoundingClientRect().toJSON());
      const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const move = { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      await act("pointer", [move, ...Array(times).fill(press).flat()]);
    },
    press: (...keys) =>
      act(
        "key",
        keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    async stop() {
      await send(session, undefined, "DELETE");
      driver.kill();
      await exited;
    },
  };
}
