export const script = /** @type {HTMLScriptElement} */ (document.currentScript);
export const api = new URL("v1/", script.src).href;

/** An error response from the service, or with status 0 no response. */
export class Problem extends Error {
  constructor({ status = 0, code = "unavailable", detail = "the service cannot be reached" } = {}) {
    super(detail);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may work later. */
  get temporary() {
    return !this.status || this.status >= 429;
  }
}

/** @type {(method: string, path: string, token?: string, body?: object) => Promise<any>} */
export const call = async (method, path, token, body) => {
  const response = await fetch(api + path, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(10_000),
    // A like outlives the page that the reader leaves straight after.
    keepalive: method === "PUT" || method === "DELETE",
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Problem(answer ?? {});
};

/** @type {Map<string, Promise<Api.Type>>} */
const types = new Map();

/** @param {string} name */
export function typeOf(name) {
  const type = types.get(name) ?? call("GET", `types/${encodeURIComponent(name)}`);
  types.set(name, type);
  type.catch(() => types.delete(name));
  return type;
}
