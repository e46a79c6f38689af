import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, until } from "../support/browser.js";
import { openConsole } from "../support/console.js";
import { findProgram } from "../support/launch.js";
import { backend, like, env } from "../support/service.js";

const redis = (...command) =>
  execFileSync(findProgram("REDIS_CLI", "redis-cli", "valkey-cli"), ["-u", env.PLAUDIT_REDIS_URL, ...command]);
const sql = (statement) =>
  execFileSync(findProgram("MYSQL", "mysql", "mariadb"), [
    `--defaults-file=${join(env.data, "mysql/client.cnf")}`,
    "-e",
    statement,
  ]);

const finding = (page, text) =>
  page.getByRole("list", { name: "Problems" }).getByRole("listitem").filter({ hasText: text });

test("while MySQL hangs, the console shows it down and the backlog that waits for it", async (t) => {
  await like("video", "backlog", "u1");
  const page = await openConsole(t);
  const tiles = () => page.locator(".tiles dd").allTextContents();
  await until(tiles, ["up", "up", "0"]);

  process.kill(env.mysqlPid, "SIGSTOP");
  try {
    await like("video", "backlog", "u2");
    await until(tiles, ["up", "down", "1"]);
    await page
      .locator("#lag b")
      .getByText(/^[1-9][\d,]* ms$/)
      .waitFor();
    await finding(page, /MySQL cannot be reached since .*Only cached resources take likes/).waitFor();
  } finally {
    process.kill(env.mysqlPid, "SIGCONT");
  }

  await until(tiles, ["up", "up", "0"]);
});

test("a full Redis shows with its cause, its cost, its remedy and the refused likes", async (t) => {
  const page = await openConsole(t);

  redis("config", "set", "maxmemory-policy", "noeviction", "maxmemory", "1");
  try {
    await assert.rejects(like("video", "full", "u1"));
    await finding(page, /Redis is full since .*Likes get 503.*Raise maxmemory.*OOM/).waitFor();
    await finding(page, /refused as unavailable since /).waitFor();
    await assertAccessible(page);
  } finally {
    redis("config", "set", "maxmemory", "1gb", "maxmemory-policy", "volatile-lru");
  }

  await like("video", "full", "u1");
  await finding(page, "Redis is full").waitFor({ state: "detached" });
});

test("a MySQL that takes no writes shows, and so do the lag and the reads that were not fresh", async (t) => {
  await like("video", "unwritable", "u1");
  const page = await openConsole(t);

  sql("RENAME TABLE plaudit_events TO moved_away");
  try {
    await like("video", "unwritable", "u2");
    await finding(page, /MySQL takes no writes since .*plaudit_events/).waitFor();
    assert.equal((await backend("GET", "users/u2")).fresh, false);
    await finding(page, /could not wait for MySQL since /).waitFor();
    await finding(page, /The flush is [\d.]+ s behind/).waitFor();
  } finally {
    sql("RENAME TABLE moved_away TO plaudit_events");
  }

  await finding(page, "MySQL takes no writes").waitFor({ state: "detached" });
});

test("a Redis that lost its data shows as a loss on every node, whichever healed it", async (t) => {
  const page = await openConsole(t);

  redis("flushall");

  await finding(page, /Redis lost data since .*are gone/).waitFor();
  await page.goto(env.open);
  await finding(page, /Redis lost data since /).waitFor();
});
