import { isRightToLeft } from "./dom.js";

const MARGIN = 6;

/** @param {HTMLElement} popover */
export const isOpen = (popover) => popover.matches(":popover-open");

/**
 * Shows a popover, which no ancestor's overflow can clip, and keeps it at its anchor whatever scrolls or moves.
 * @param {HTMLElement} popover
 * @param {Element} anchor
 */
export function showPopover(popover, anchor) {
  if (!anchor.checkVisibility() || isOpen(popover)) return;
  popover.showPopover();
  const follow = () => {
    if (!isOpen(popover)) return;
    place(popover, anchor);
    requestAnimationFrame(follow);
  };
  follow();
}

/** @param {HTMLElement} popover */
export function hidePopover(popover) {
  if (isOpen(popover)) popover.hidePopover();
}

/**
 * Under the anchor, or above it if it fits better there, and within the window.
 * @param {HTMLElement} popover
 * @param {Element} anchor
 */
function place(popover, anchor) {
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  popover.style.maxHeight = `${Math.max(above, below)}px`;
  const { offsetWidth, offsetHeight } = popover;
  const start = isRightToLeft(anchor) ? right - offsetWidth : left;
  const x = Math.min(start, document.documentElement.clientWidth - offsetWidth - MARGIN);
  popover.style.left = `${Math.max(x, 0)}px`;
  popover.style.top = `${offsetHeight > below && above > below ? top - MARGIN - offsetHeight : bottom + MARGIN}px`;
}
