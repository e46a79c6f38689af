/** @type {Record<string, string>} */
const EMOJI = {
  love: "😍",
  laugh: "😂",
  haha: "😂",
  wow: "😮",
  sad: "😢",
  angry: "😠",
  clap: "👏",
  fire: "🔥",
  tada: "🎉",
  eyes: "👀",
  star: "⭐",
  rocket: "🚀",
  "+1": "👍",
  "-1": "👎",
};
const HEART = "M12 21 4 13a5.4 5.4 0 0 1 8-7.2A5.4 5.4 0 0 1 20 13z";
const MARGIN = 6;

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

/** @param {string} outline */
export function svgIcon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * The page's own icon for a reaction, or else the outline, or else its emoji, or else a heart.
 * @param {string} reaction
 * @param {Element} host
 * @param {string} [outline]
 */
export function icon(reaction, host, outline) {
  const element = h("span", { part: "icon", "aria-hidden": "true" });
  const themed = `--plaudit-icon-${reaction}`;
  if (getComputedStyle(host).getPropertyValue(themed)) {
    element.style.setProperty("--icon", `var(${CSS.escape(themed)})`);
  } else if (outline) {
    element.append(svgIcon(outline));
  } else if (/^\p{RI}|^\p{Extended_Pictographic}/u.test(reaction)) {
    element.className = "own-name";
    // Without the variation selector, which the service drops, a heart would be drawn as text.
    element.append([...reaction].length === 1 ? `${reaction}\ufe0f` : reaction);
  } else if (Object.hasOwn(EMOJI, reaction)) {
    element.append(EMOJI[reaction]);
  } else {
    element.className = reaction === "like" ? "" : "fallback";
    element.append(svgIcon(HEART));
  }
  return element;
}

/** @param {Element} element */
export const isRightToLeft = (element) => getComputedStyle(element).direction === "rtl";

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 */
export function animate(element, frames) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(frames, { duration: 400, easing: "ease-out" });
}

/**
 * Shows a popover under its anchor, or above it if it fits better there, and within the window. No ancestor's overflow
 * can clip it.
 * @param {HTMLElement} popover
 * @param {Element} anchor
 */
export function showPopover(popover, anchor) {
  if (!popover.isConnected) return;
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  popover.style.left = "0";
  popover.style.maxHeight = `${Math.max(above, below)}px`;
  popover.togglePopover(true);
  const { offsetWidth, offsetHeight } = popover;
  const start = isRightToLeft(anchor) ? right - offsetWidth : left;
  const x = Math.min(start, document.documentElement.clientWidth - offsetWidth - MARGIN);
  const y = offsetHeight > below && above > below ? top - MARGIN - offsetHeight : bottom + MARGIN;
  popover.style.left = `${scrollX + Math.max(x, 0)}px`;
  popover.style.top = `${scrollY + y}px`;
}

/** @param {HTMLElement} popover */
export function hidePopover(popover) {
  if (popover.matches(":popover-open")) popover.hidePopover();
}
