export const script = /** @type {HTMLScriptElement} */ (document.currentScript);
export const api = new URL("v1/", script.src).href;

const READ_TIMEOUT_MS = 10_000;
/** Long, since a write that is given up may still land. */
const WRITE_TIMEOUT_MS = 30_000;

/** An error response from the service, or with status 0 no response. */
export class Problem extends Error {
  /** @type {string | undefined} The page's token, if that is what was refused. */
  refusedToken;
  /** Whether the page has heard of it. */
  announced = false;
  /** Whether the page has cancelled its event, and so shows it in its own way. */
  handled = false;

  constructor({ status = 0, code = "unavailable", detail = "the service cannot be reached" } = {}) {
    super(detail);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may work later. */
  get temporary() {
    return !this.status || this.status >= 429;
  }

  /** Whether a write may have happened all the same. */
  get uncertain() {
    return !this.status || this.status >= 500;
  }
}

/** @type {(path: string, token?: string, body?: object) => Promise<any>} Posts the body, if there is one. */
export const call = async (path, token, body) => {
  const writes = !!body && "ops" in body;
  const response = await fetch(api + path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(writes ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS),
    // A like outlives the page that the reader leaves straight after.
    keepalive: writes,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Problem(answer ?? {});
};

/** @type {Map<string, Api.Type>} Those that have been read. */
export const knownTypes = new Map();
/** @type {Map<string, Promise<Api.Type>>} */
const requestedTypes = new Map();

/** @param {string} name */
export function typeOf(name) {
  const type = requestedTypes.get(name) ?? call(`types/${encodeURIComponent(name)}`);
  requestedTypes.set(name, type);
  type.then(
    (rules) => knownTypes.set(name, rules),
    () => requestedTypes.delete(name),
  );
  return type;
}
