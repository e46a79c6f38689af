/**
 * An element. Strings become text nodes, so names and ids are never parsed as HTML.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 */
export function animate(element, frames) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(frames, { duration: 400, easing: "ease-out" });
}

/** @param {Element} element */
export const isRightToLeft = (element) => getComputedStyle(element).direction === "rtl";

/**
 * The item that an arrow key, Home or End leads to.
 * @type {<E extends Element>(key: string, items: E[], from: E) => E | undefined}
 */
export const itemForKey = (key, items, from) => {
  const at = items.indexOf(from);
  const right = isRightToLeft(from) ? -1 : 1;
  const to = { ArrowRight: at + right, ArrowLeft: at - right, ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[
    key
  ];
  return to === undefined ? to : items.at(to % items.length);
};
