// Where a page names its reader: on the script, or on any element. The last to be named is the reader.
import { script } from "../service/service.js";
import { setNamedViewer, viewer } from "../service/viewer.js";

/** Marks what has been read, so that its clones, such as Turbo's cached pages, cannot bring an earlier reader back. */
const READ = "data-plaudit-read";
const THIS_LOAD = String(Math.random()).slice(2, 8);
const ELEMENTS = ":is(plaudit-like, plaudit-likers)";
const NAMING_ELEMENTS = `${ELEMENTS}:is([token], [user])`;

/** @type {Api.Viewer} */
let ofLastScript = {};
/** False on a page that names its reader only from its own script. */
let isNamedByMarkup = false;

/** @param {Api.Viewer} named */
const namesSomeone = ({ token, user }) => !!(token || user);

/** @param {Api.Viewer} named */
function nameByMarkup(named) {
  isNamedByMarkup = namesSomeone(named);
  setNamedViewer(named);
}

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
  if (element.matches(NAMING_ELEMENTS) && !wasRead(element)) nameByMarkup(namedByElement(element));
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
  addEventListener("turbo:before-frame-render", (event) =>
    readTurboFrame(/** @type {Element} */ (event.target), /** @type {CustomEvent} */ (event).detail.newFrame),
  );
  // The answer for a frame may be a whole page, whose script Turbo does not run.
  addEventListener("turbo:frame-render", async (event) => {
    const html = await /** @type {CustomEvent} */ (event).detail.fetchResponse.responseHTML;
    const tag = scriptIn(new DOMParser().parseFromString(html, "text/html"));
    if (tag) readScript(tag, false);
  });
}

/** @type {(tag: HTMLElement, isFirst: boolean) => void} */
const readScript = (tag, isFirst) => {
  if (wasRead(tag)) return;
  // Turbo compares the head's scripts by their text, and never runs one of them again.
  if (tag.closest("body")) tag.setAttribute(READ, THIS_LOAD);
  const named = namedByScript(tag);
  if (isFirst || named.token !== ofLastScript.token || named.user !== ofLastScript.user) nameByMarkup(named);
  ofLastScript = named;
};

/** @param {Document} page */
const scriptIn = (page) => [...page.scripts].find(({ src }) => src === script.src);

/**
 * A frame that named the reader signs them out when it no longer does, unless it has no buttons and another part of the
 * page still names them.
 * @param {Element} frame
 * @param {Element} next
 */
function readTurboFrame(frame, next) {
  const naming = [...document.querySelectorAll(NAMING_ELEMENTS)];
  const inFrame = naming.filter((element) => frame.contains(element));
  if (!isNamedByMarkup || !inFrame.length || next.querySelector(NAMING_ELEMENTS)) return;
  if (next.querySelector(ELEMENTS) || inFrame.length === naming.length) {
    nameByMarkup({ token: undefined, user: undefined, ...ofLastScript });
  }
}

/**
 * A page from the server names the reader anew, and a cached one does not. One that names nobody signs out a reader whom
 * the server had named, unless it has no place to name one.
 * @param {HTMLElement} body
 */
function readTurboPage(body) {
  const page = body.ownerDocument;
  const tag = scriptIn(page);
  const hasPlace = body.querySelector(ELEMENTS) || (tag && namesSomeone(ofLastScript));
  if (page === document || !(hasPlace || namesSomeone(namedByScript(tag)))) return;
  ofLastScript = namedByScript(tag);
  const named = { ...ofLastScript, ...namedByElement(body.querySelector(NAMING_ELEMENTS)) };
  if (!namesSomeone(named) && !isNamedByMarkup) return;
  nameByMarkup(named);
  // Morphing removes a token that the page's own script had set.
  addEventListener("turbo:render", () => (!viewer.user || viewer.isGuest) && setNamedViewer(named), { once: true });
}
