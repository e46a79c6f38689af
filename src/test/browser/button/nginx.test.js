import { test } from "node:test";
import { button, click, newWindow, scriptTag, shows, until } from "../support/browser.js";
import { signIn } from "../support/console.js";
import { snippet } from "../support/manual.js";
import { startNginx } from "../support/nginx.js";
import { like, env, stored, tokenOf } from "../support/service.js";

const DECODING = `proxy_pass http://127.0.0.1:8080/;`;

for (const decodes of [false, true]) {
  test(`behind nginx with TLS and a prefix, ${decodes ? "even one that decodes paths" : "as in the manual"}, ids keep their %2F`, async (t) => {
    const id = `https://blog.example//a%2Fb/${decodes}`;
    const config = decodes ? snippet("nginx").replace(/proxy_pass .*/, DECODING) : snippet("nginx");
    const service = `${await startNginx(t, config, env.guarded)}/likes`;
    env.files.set("/proxied", `<!doctype html>${scriptTag(tokenOf("a/b"), service)}${button(id)}`);
    const page = await newWindow(t, { ignoreHTTPSErrors: true });
    const socket = page.waitForEvent("websocket").then((opened) => opened.waitForEvent("framereceived"));
    await page.goto(`${env.site}/proxied`);

    await click(page);

    await until(async () => (await stored("post", id, "a/b")).liked, true);
    await socket;
    await like("post", id, "u2");
    await shows(page, 2, true);
    if (decodes) return;
    await signIn(page, env.readKey, `${service}/#resource?${new URLSearchParams({ type: "post", id })}`);
    await page.getByRole("link", { name: "a/b", exact: true }).first().waitFor();
  });
}
