/**
 * An element. Strings become text nodes, so nothing that a user typed is ever parsed as HTML.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** @type {(element: Element, phrase: Phrase) => void} */
export const setText = (element, phrase) => element.replaceChildren(...[phrase].flat());

/** @param {string} text of a user, which must not reorder the words round it */
export const quoted = (text) => h("span", {}, "“", h("bdi", {}, text), "”");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string, action: () => unknown) => void} */
export const onSubmit = (id, action) =>
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 10 ? 1 : 0 });

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(label: string, onClick: () => unknown, attributes?: Record<string, string>) => HTMLElement} */
export const button = (label, onClick, attributes = {}) => {
  const element = h("button", { type: "button", ...attributes }, label);
  element.onclick = onClick;
  return element;
};

/**
 * Replaces an element's children, unless that would lose a click or the keyboard's place.
 * @param {Element} element
 * @param {HTMLElement[]} children
 * @returns whether it now shows them
 */
export function redraw(element, children) {
  const same =
    children.length === element.children.length && children.every((child, i) => child.isEqualNode(element.children[i]));
  if (same || element.querySelector(":active, :focus-visible")) return same;
  element.replaceChildren(...children);
  return true;
}

/** @param {string} instant Shown in UTC, as the service's days are, with the date unless it is today. */
export function time(instant) {
  const date = new Date(instant);
  const iso = date.toISOString();
  const isToday = iso.slice(0, 10) === new Date().toISOString().slice(0, 10);
  const text = `${iso.slice(isToday ? 11 : 0, 19).replace("T", " ")} UTC`;
  return h("time", { datetime: instant, title: `${date.toLocaleString()} your time` }, text);
}

/** @param {string} typed a date, with or without a time of day, in UTC unless it has an offset */
export function parseTime(typed) {
  const [, day, clock = "00:00", zone = "Z"] =
    typed.match(/^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(?:UTC|(Z|[+-]\d\d:\d\d))?)?$/) ?? [];
  const ms = Date.parse(`${day}T${clock}${zone}`);
  // Date.parse takes 30 February for a day in March.
  if (isNaN(ms) || !new Date(day).toISOString().startsWith(day)) throw new Error("Write the time as 2026-01-31 14:00.");
  return ms;
}
