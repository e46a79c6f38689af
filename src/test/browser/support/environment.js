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
  const secrets = { apiKey: randomUUID(), readKey: randomUUID(), supportKey: randomUUID(), jwtSecret: randomUUID() };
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
    return {
      dev: dev.url,
      open: open.url,
      guarded: guarded.url,
      site: site.url,
      files: site.files,
      ...secrets,
      ...stores,
      data,
      mysqlPid,
      stop,
    };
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

function guardedSettings(site, { apiKey, readKey, supportKey, jwtSecret }) {
  return {
    PLAUDIT_HTTP_CORS_ORIGINS: site,
    PLAUDIT_AUTH_API_KEYS: apiKey,
    PLAUDIT_AUTH_READ_KEYS: readKey,
    PLAUDIT_AUTH_KEYS_SUPPORT_SECRET: supportKey,
    PLAUDIT_AUTH_KEYS_SUPPORT_MAY: "read,write,admin,metrics",
    PLAUDIT_AUTH_JWT_SECRET: jwtSecret,
    PLAUDIT_AUTH_PUBLIC_READS: "true",
    PLAUDIT_WEBHOOKS_FAILING_URL: site.replace("localhost", "127.0.0.1"),
    PLAUDIT_WEBHOOKS_FAILING_SECRET: `whsec_${btoa(jwtSecret)}`,
    PLAUDIT_WEBHOOKS_FAILING_TYPES: "hooked",
    PLAUDIT_TYPES_POST_REACTIONS: "like,love,laugh",
    PLAUDIT_TYPES_PAGE_GUESTS: "true",
    PLAUDIT_TYPES_VOTE_LIKERS: "private",
    PLAUDIT_TYPES_ANSWER_REACTIONS: "up,down",
    PLAUDIT_TYPES_ANSWER_WEIGHTS: "up=2,down=-1",
    PLAUDIT_TYPES_MESSAGE_ANY_REACTION: "text",
    PLAUDIT_TYPES_MESSAGE_PER_USER: "3",
    PLAUDIT_TYPES_STORY_REACTIONS: "clap",
    PLAUDIT_TYPES_STORY_MAX_AMOUNT: "20",
    PLAUDIT_TYPES_ESSAY_REACTIONS: "clap",
    PLAUDIT_TYPES_ESSAY_MAX_AMOUNT: "50",
    PLAUDIT_TYPES_ESSAY_GUESTS: "true",
    PLAUDIT_TYPES_FILM_REACTIONS: "star",
    PLAUDIT_TYPES_FILM_MAX_AMOUNT: "5",
    PLAUDIT_TYPES_FILM_RATING: "true",
    PLAUDIT_TYPES_POLL_REACTIONS: "up,down",
    PLAUDIT_TYPES_POLL_WEIGHTS: "down=-1",
    PLAUDIT_TYPES_POLL_PRIVATE_REACTIONS: "up",
    PLAUDIT_TYPES_STRICT_SELF_LIKES: "false",
    PLAUDIT_TYPES_STRICT_REGISTERED: "true",
    PLAUDIT_TYPES_STRICT_ID_PREFIXES: "s-",
    PLAUDIT_TYPES_STRICT_PER_DAY: "1",
    PLAUDIT_TYPES_STRICT_UNDO_WITHIN: "1m",
    PLAUDIT_TYPES_ARCHIVE_END_USERS: "read",
    PLAUDIT_TYPES_MOOD_REACTIONS: Array.from({ length: 32 }, (_, i) => `mood${i}`).join(),
  };
}
