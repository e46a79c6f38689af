// The forum's side of Plaudit: calls, its users' tokens, and the webhook's signature.
import { createHmac, timingSafeEqual } from "node:crypto";

const TOKEN_SECONDS = 3600;
const WEBHOOK_TOLERANCE_SECONDS = 300;

const nowInSeconds = () => Math.floor(Date.now() / 1000);

export class Plaudit {
  #secrets;

  /**
   * @param {string} url
   * @param {{apiKey: string, jwtSecret: string, webhookSecret: string}} secrets
   */
  constructor(url, secrets) {
    this.url = url;
    this.#secrets = secrets;
  }

  /**
   * With the API key, unless a token is given. A refusal is thrown, with its `status`.
   * @param {string} method
   * @param {string} path
   * @param {{body?: object, token?: string}} [options]
   * @returns {Promise<any>}
   */
  async call(method, path, { body, token = this.#secrets.apiKey } = {}) {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`${this.url}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    const answer = /** @type {any} */ (await response.json());
    if (!response.ok) throw Object.assign(new Error(`Plaudit: ${answer.detail}`), { status: response.status });
    return answer;
  }

  /** @param {object[]} ops */
  async batch(ops) {
    /** @type {{results: {error?: {detail: string}}[]}} */
    const { results } = await this.call("POST", "batch", { body: { ops } });
    for (const { error } of results) if (error) throw new Error(`Plaudit: ${error.detail}`);
  }

  /**
   * @param {string} user
   * @param {string[]} scopes the private groups that they are in
   */
  tokenOf(user, scopes) {
    const claims = { sub: user, exp: nowInSeconds() + TOKEN_SECONDS, plaudit_scopes: scopes };
    const parts = [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
    const signed = parts.join(".");
    return `${signed}.${createHmac("sha256", this.#secrets.jwtSecret).update(signed).digest("base64url")}`;
  }

  /**
   * Moves a guest's votes to an account. Guests' ids are public, so the token has to prove that this one is theirs.
   * @param {{user: string, token: string}} guest
   * @param {string} into
   */
  async adoptGuest({ user, token }, into) {
    const path = `users/${encodeURIComponent(user)}`;
    if (!user.startsWith("guest:")) return;
    await this.call("GET", path, { token });
    while (!(await this.call("POST", `admin/${path}/merge`, { body: { into } })).done);
  }

  /**
   * Whether Plaudit has sent this delivery. A Standard Webhooks library does the same.
   * @param {import("node:http").IncomingHttpHeaders} headers
   * @param {string} body
   */
  hasSigned({ "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signatures }, body) {
    const key = Buffer.from(this.#secrets.webhookSecret.replace("whsec_", ""), "base64");
    const expected = Buffer.from(`v1,${createHmac("sha256", key).update(`${id}.${time}.${body}`).digest("base64")}`);
    const offered = `${signatures}`.split(" ").map((signature) => Buffer.from(signature));
    return (
      Math.abs(nowInSeconds() - Number(time)) < WEBHOOK_TOLERANCE_SECONDS &&
      offered.some((signature) => signature.length === expected.length && timingSafeEqual(signature, expected))
    );
  }
}
