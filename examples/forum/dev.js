// Starts the forum with a Plaudit of its own. Both forget everything when they stop.
/** @import { AddressInfo } from "node:net" */
import { spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Forum } from "./forum.js";
import { Plaudit } from "./plaudit.js";
import { addSample } from "./sample.js";
import { serve } from "./server.js";

/** @param {number} port 0 for any that is free */
export async function startForum(port) {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  const { plaudit, stopPlaudit } = await startPlaudit(url);

  /** Goes back to the sample, as a test wants before it begins. */
  async function reset() {
    await plaudit.call("POST", "admin/reset");
    const forum = new Forum(plaudit);
    server.removeAllListeners("request").on("request", serve(forum));
    await addSample(forum);
  }

  await reset();
  return { url, reset, stop: () => (server.close().closeAllConnections(), stopPlaudit()) };
}

/** @param {string} site */
async function startPlaudit(site) {
  const webhookSecret = `whsec_${randomBytes(32).toString("base64")}`;
  const secrets = { apiKey: randomUUID(), jwtSecret: randomUUID(), webhookSecret };
  const env = {
    ...process.env,
    PLAUDIT_HTTP_PORT: "0",
    PLAUDIT_HTTP_CORS_ORIGINS: `${site},${site.replace("127.0.0.1", "localhost")}`,
    PLAUDIT_AUTH_API_KEYS: secrets.apiKey,
    PLAUDIT_AUTH_JWT_SECRET: secrets.jwtSecret,
    PLAUDIT_WEBHOOKS_NOTIFY_URL: `${site}/webhook`,
    PLAUDIT_WEBHOOKS_NOTIFY_SECRET: secrets.webhookSecret,
  };
  const args = ["dev", "--ephemeral", "--config", join(import.meta.dirname, "plaudit.yaml")];
  const child = spawn(join(import.meta.dirname, "../../plaudit"), args, { env, stdio: ["inherit", "pipe", "inherit"] });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());

  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/running at (\S+)/)?.[1];
    if (url) return { plaudit: new Plaudit(url, secrets), stopPlaudit: () => (child.kill(), exited) };
  }
  throw new Error("plaudit dev has ended before it was ready");
}
