// Where a page names its reader: on the script, or on any element. The last to be named is the reader.
import { script } from "./service.js";
import { setNamedViewer } from "./viewer.js";

/** Marks what has been read, so that its clones, such as Turbo's cached pages, cannot bring an earlier reader back. */
const READ = "data-plaudit-read";
const THIS_LOAD = String(Math.random()).slice(2, 8);
const NAMING_ELEMENTS = ":is(plaudit-like, plaudit-likers):is([token], [user])";

/** @type {Api.Viewer} */
let ofLastScript = {};

/** @type {(tag?: HTMLElement) => Api.Viewer} */
const namedByScript = (tag) => ({ token: tag?.dataset.token, user: tag?.dataset.user });

/** @type {(element: Element | null) => Api.Viewer} */
const namedByElement = (element) =>
  Object.fromEntries(
    ["token", "user"]
      .filter((name) => element?.hasAttribute(name))
      .map((name) => [name, element?.getAttribute(name) || undefined]),
  );

/** @param {Element} element */
const wasRead = (element) => element.getAttribute(READ) === THIS_LOAD;

/** @param {Element} element One that is being added, or whose attribute the page has just set. */
export function markRead(element) {
  if (element.matches(NAMING_ELEMENTS)) element.setAttribute(READ, THIS_LOAD);
}

/** @param {Element} element One that is being added to the page. */
export function readElement(element) {
  if (!wasRead(element)) setNamedViewer(namedByElement(element));
  markRead(element);
}

/** Tells the first copy of this script, which owns the elements, that the page has run another. */
export function announceScript() {
  dispatchEvent(new CustomEvent("plaudit-script", { detail: script }));
}

export function followPageViewer() {
  readScript(script, true);
  addEventListener("plaudit-script", (event) => readScript(/** @type {CustomEvent} */ (event).detail, false));
  addEventListener("turbo:before-render", (event) => readTurboPage(/** @type {CustomEvent} */ (event).detail.newBody));
}

/** @type {(tag: HTMLElement, isFirst: boolean) => void} */
const readScript = (tag, isFirst) => {
  if (wasRead(tag)) return;
  // Turbo compares the head's scripts by their text, and never runs one of them again.
  if (tag.closest("body")) tag.setAttribute(READ, THIS_LOAD);
  const named = namedByScript(tag);
  if (isFirst || named.token !== ofLastScript.token || named.user !== ofLastScript.user) setNamedViewer(named);
  ofLastScript = named;
};

/** @param {HTMLElement} body A page from the server names the reader anew, also by naming none. A cached one does not. */
function readTurboPage(body) {
  const page = body.ownerDocument;
  if (page === document) return;
  ofLastScript = namedByScript([...page.scripts].find((tag) => tag.src === script.src));
  const named = { ...ofLastScript, ...namedByElement(body.querySelector(NAMING_ELEMENTS)) };
  addEventListener("turbo:render", () => setNamedViewer(named), { once: true });
}
