const KEY = "plaudit-key";

export class ApiError extends Error {
  /** @param {{status?: number, detail?: string}} problem */
  constructor({ status = 0, detail = "The service cannot be reached." }) {
    super(detail);
    this.status = status;
  }

  get needsKey() {
    return this.status === 401 || this.status === 403;
  }

  /** Whether a write may have happened all the same. */
  get isUncertain() {
    return !this.status || this.status >= 500;
  }
}

/** The operator's key lasts as long as the tab, and never enters a URL. */
export const key = {
  get: () => sessionStorage.getItem(KEY),
  /** @param {string} value */
  set: (value) => sessionStorage.setItem(KEY, value),
  forget: () => sessionStorage.removeItem(KEY),
  /** @type {Api.Key} What the service says that it may do. */
  rights: { name: "", may: [], types: null },
};

/** Calls on a user span all types, so a key with `types` may not make them. */
export const mayModerate = () => key.rights.may.includes("admin") && !key.rights.types;

/**
 * A template tag for a path under /v1 that encodes each value.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} values
 */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/**
 * @param {string} route under /v1
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(route, body, method = body ? "POST" : "GET") {
  const response = await fetch(`v1/${route}`, {
    method,
    headers: key.get() ? { Authorization: `Bearer ${key.get()}` } : {},
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(method === "GET" ? 10_000 : 60_000),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new ApiError(answer ?? {});
}

/** @param {unknown} failure */
export const messageOf = (failure) => /** @type {Error} */ (failure).message;

/**
 * Runs a step for as long as the page lives, never two at once, and not while the tab is hidden.
 * @param {number} pause milliseconds between the end of one run and the start of the next
 * @param {() => Promise<unknown>} step
 */
export async function repeat(pause, step) {
  for (;;) {
    if (!document.hidden) await step().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
