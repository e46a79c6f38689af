/** @import { LikeButton } from "../elements/like-button.js" */
import { h } from "../elements/dom.js";
import { svgIcon } from "../elements/icons.js";
import { UNLIKE } from "../state/choice.js";

/**
 * Takes back claps or a rating. It has its room also while there is nothing to take back, so nothing moves when it
 * appears.
 * @param {LikeButton} host
 * @param {HTMLElement} next gets the focus afterwards
 * @param {Node[]} content
 */
export function undoButton(host, next, ...content) {
  const button = h("button", { part: "undo" }, ...content, svgIcon("m8 8 8 8m0-8-8 8"));
  button.onclick = () => {
    next.focus();
    host.send(UNLIKE);
  };
  return button;
}

/** @type {(button: HTMLElement, amount: number, label: string) => void} */
export const renderUndo = (button, amount, label) => {
  button.toggleAttribute("disabled", !amount);
  button.ariaLabel = button.title = label;
};
