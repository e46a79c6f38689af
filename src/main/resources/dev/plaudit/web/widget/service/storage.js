// The site's localStorage. Where it is blocked, what would be stored lasts as long as the page.
import { api } from "./service.js";

/** @param {string} name */
export const storageKey = (name) => `plaudit-${name} ${api}`;

/** @param {string} name */
export function load(name) {
  try {
    return JSON.parse(localStorage[storageKey(name)]);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export const store = (name, value) => {
  try {
    if (value) localStorage[storageKey(name)] = JSON.stringify(value);
    else localStorage.removeItem(storageKey(name));
  } catch {
    // It is blocked or full.
  }
};
