// The id of a page, for an element with no `resource`. Likes are stored under these ids, so they must never change.
import { script } from "../service/service.js";

const MAX_ID_BYTES = 255;
const HASH_DIGITS = 16;

/** @param {Element} element */
export function pageId(element) {
  const canonical = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=canonical]"))?.href;
  const parts = element.getAttribute("id-from") ?? script.dataset.idFrom;
  const address = canonical || location.origin + location.pathname;
  return shortened(parts === undefined ? address : normalAddress(new URL(address), parts.split(" ")));
}

/**
 * @param {URL} url
 * @param {string[]} parts `?name` keeps that parameter, and `#` the fragment
 */
function normalAddress(url, parts) {
  const here = new URL(location.href);
  const query = new URLSearchParams(url.search);
  for (const name of parts.filter((part) => part[0] === "?").map((part) => part.slice(1))) {
    const value = here.searchParams.get(name);
    if (value !== null) query.set(name, value);
  }
  query.sort();
  const path = normalEscapes(url.pathname).replace(/\/index\.(html?|php)$/, "/");
  return url.origin + path + (query.size ? `?${query}` : "") + (parts.includes("#") ? normalEscapes(here.hash) : "");
}

/** @param {string} text As RFC 3986 has it: upper case, and no escape where none is needed. */
const normalEscapes = (text) =>
  text.replace(/%([\da-f]{2})/gi, (escape, hex) => {
    const character = String.fromCharCode(parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });

/** @param {string} address It is ASCII. One that is too long ends in the 64-bit FNV-1a hash of the whole. */
function shortened(address) {
  if (address.length <= MAX_ID_BYTES) return address;
  let hash = 0xcbf29ce484222325n;
  for (const character of address) hash = BigInt.asUintN(64, (hash ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n);
  return `${address.slice(0, MAX_ID_BYTES - HASH_DIGITS - 1)}#${hash.toString(16).padStart(HASH_DIGITS, "0")}`;
}

/** @param {() => void} listener Is called when the address or the canonical link may have changed. */
export function onNavigation(listener) {
  addEventListener("popstate", listener);
  window.navigation?.addEventListener("currententrychange", listener);
  new MutationObserver(listener).observe(document.head, { childList: true, subtree: true, attributeFilter: ["href"] });
}
