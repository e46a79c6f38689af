import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { plaudit } from "./jar.js";
import { startSite } from "./site.js";

const DEV_READY = /running at \S+:(\d+).*Ctrl-C/s;
const SERVING = /listening on \S+ port (\d+)\s/;

/**
 * Three nodes on the Redis and MySQL of the first: `dev`, an `open` one under serve, and a `guarded` one with keys,
 * tokens and guests, which lets another `site` embed its button.
 */
export async function startEnvironment() {
  const data = mkdtempSync(join(tmpdir(), "plaudit-browser-"));
  const site = await startSite();
  const secrets = { apiKey: randomUUID(), readKey: randomUUID(), jwtSecret: randomUUID() };
  const nodes = [];
  const start = (...how) => nodes[nodes.push(plaudit(...how)) - 1].ready;
  const stop = async () => {
    site.stop();
    await Promise.all(nodes.slice(1).map((node) => node.stop()));
    await nodes[0].stop();
    rmSync(data, { recursive: true });
  };
  try {
    const dev = await start(["dev", "--data", data], {}, DEV_READY);
    const stores = storesOf(dev.output, data);
    const mysqlPid = Number(readFileSync(join(data, "mysql/server.pid"), "utf8"));
    const [open, guarded] = await Promise.all([
      start(["serve"], stores, SERVING),
      start(["serve"], { ...stores, ...guardedSettings(site.url, secrets) }, SERVING),
    ]);
    return { dev: dev.url, open: open.url, guarded: guarded.url, site: site.url, ...secrets, mysqlPid, stop };
  } catch (failure) {
    await stop();
    throw failure;
  }
}

function storesOf(output, data) {
  const lines = readFileSync(join(data, "mysql/client.cnf"), "utf8").split("\n");
  const { user, password, host, port, database } = Object.fromEntries(lines.map((line) => line.split("=")));
  return {
    PLAUDIT_REDIS_URL: `redis://127.0.0.1:${output.match(/Look in Redis:.* -p (\d+)/)[1]}`,
    PLAUDIT_MYSQL_URL: `mysql://${user}:${password}@${host}:${port}/${database}`,
  };
}

function guardedSettings(site, { apiKey, readKey, jwtSecret }) {
  return {
    PLAUDIT_HTTP_CORS_ORIGINS: site,
    PLAUDIT_AUTH_API_KEYS: apiKey,
    PLAUDIT_AUTH_READ_KEYS: readKey,
    PLAUDIT_AUTH_JWT_SECRET: jwtSecret,
    PLAUDIT_AUTH_PUBLIC_READS: "true",
    PLAUDIT_TYPES_POST_REACTIONS: "like,love,laugh",
    PLAUDIT_TYPES_PAGE_GUESTS: "true",
    PLAUDIT_TYPES_VOTE_LIKERS: "private",
  };
}
