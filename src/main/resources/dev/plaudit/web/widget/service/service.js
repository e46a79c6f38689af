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

  /** @param {Partial<Api.Problem>} answer */
  constructor({ status = 0, code = "unavailable", reason, detail = "the service cannot be reached" }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.reason = reason;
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

/** @type {(path: string, token?: string, body?: object, signal?: AbortSignal) => Promise<any>} A body is posted. */
export const call = async (path, token, body, signal) => {
  const writes = !!body && "ops" in body;
  const timeout = AbortSignal.timeout(writes ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS);
  const response = await fetch(api + path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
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
  const type = requestedTypes.get(name) ?? readType(name);
  requestedTypes.set(name, type);
  return type;
}

/** @param {string} name */
async function readType(name) {
  try {
    /** @type {Api.Type} */
    const rules = await call(`types/${encodeURIComponent(name)}`);
    knownTypes.set(name, rules);
    return rules;
  } catch (error) {
    const problem = /** @type {Problem} */ (error);
    if (problem.temporary) requestedTypes.delete(name);
    // A declared type needs no token, so this 401 must not make the page fetch one.
    if (problem.status !== 401) throw problem;
    throw new Problem({ status: 404, code: "not_found", detail: `the type "${name}" is not declared for end users` });
  }
}
