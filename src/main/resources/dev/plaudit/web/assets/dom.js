/**
 * An element. Strings become text nodes, so nothing that a user typed is ever parsed as HTML.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: Node[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<E extends Element>(element: E, attributes: Record<string, string>, children: (Node | string)[]) => E} */
const fill = (element, attributes, children) => {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
};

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
 * Replaces an element's children unless they would read the same, since that loses the keyboard's focus.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} children
 */
export function redraw(element, children) {
  const same =
    children.length === element.children.length && children.every((child, i) => child.isEqualNode(element.children[i]));
  if (!same) element.replaceChildren(...children);
}

/** @param {string} instant Shown in the reader's zone, with the date unless it is today. */
export function time(instant) {
  const date = new Date(instant);
  const today = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString(undefined, { dateStyle: today ? undefined : "medium", timeStyle: "medium" });
  return h("time", { datetime: instant, title: instant }, text);
}
