import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { after } from "node:test";
import { startEnvironment } from "./environment.js";
import "./time-limit.js";

export const env = await startEnvironment();
after(env.stop);

/** Calls the guarded service as a backend does. */
export async function backend(method, path, body) {
  const headers = { Authorization: `Bearer ${env.apiKey}` };
  const response = await fetch(`${env.guarded}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  assert.equal(response.status, 200, answer.detail);
  return answer;
}

export const like = (type, id, user, body) =>
  backend("PUT", `resources/${type}/${encodeURIComponent(id)}/likes/${encodeURIComponent(user)}`, body);

export const stored = (type, id, user) =>
  backend("GET", `resources/${type}/${encodeURIComponent(id)}/likes/${encodeURIComponent(user)}`);

export async function batch(ops) {
  const { results } = await backend("POST", "batch", { ops });
  assert.deepEqual(
    results.filter((result) => result.error),
    [],
  );
}

/** A token such as an application's backend signs for its user. */
export function tokenOf(sub, seconds = 600, claims = {}) {
  const signed = [
    { alg: "HS256", typ: "JWT" },
    { sub, exp: Math.floor(Date.now() / 1000) + seconds, ...claims },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", env.jwtSecret).update(signed).digest("base64url")}`;
}
