/** @type {Record<string, string>} */
const EMOJI = { love: "😍", laugh: "😂", haha: "😂", wow: "😮", sad: "😢", angry: "😠", clap: "👏", fire: "🔥" };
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
 * The page's own icon for a reaction, or else its emoji, or else a heart.
 * @param {string} reaction
 * @param {Element} host
 */
export function icon(reaction, host) {
  const element = h("span", { part: "icon", "aria-hidden": "true" });
  const themed = `--plaudit-icon-${reaction}`;
  if (getComputedStyle(host).getPropertyValue(themed)) element.style.setProperty("--icon", `var(${themed})`);
  else element.append(Object.hasOwn(EMOJI, reaction) ? EMOJI[reaction] : svgIcon(HEART));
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

/**
 * Shows a popover under its anchor, or above it at the foot of the window. No ancestor's overflow can clip it.
 * @param {HTMLElement} popover
 * @param {Element} anchor
 */
export function showPopover(popover, anchor) {
  if (!popover.isConnected) return;
  popover.style.left = "0";
  popover.togglePopover(true);
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const x = Math.min(left, document.documentElement.clientWidth - offsetWidth - MARGIN);
  const y = bottom + MARGIN + offsetHeight > innerHeight ? top - MARGIN - offsetHeight : bottom + MARGIN;
  popover.style.left = `${scrollX + Math.max(x, 0)}px`;
  popover.style.top = `${scrollY + y}px`;
}

/** @param {HTMLElement} popover */
export function hidePopover(popover) {
  if (popover.matches(":popover-open")) popover.hidePopover();
}
