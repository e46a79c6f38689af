import { h, time } from "../../dom.js";

/** @param {string} text */
export const tag = (text) => h("bdi", { class: "tag" }, text);

/** @type {(like: Api.Like) => Node[]} Its reactions and its time. */
export const likeCells = ({ reaction, chosen = { [reaction]: 1 }, likedAt }) => [
  ...Object.entries(chosen).map(([name, amount]) =>
    h("span", { class: "tag" }, h("bdi", {}, name), amount > 1 ? ` × ${amount}` : ""),
  ),
  time(likedAt),
];

/** @type {(share: number, ...cells: (Node | string)[]) => HTMLElement} A row with a bar behind it, from 0 to 1. */
export const shareRow = (share, ...cells) => {
  const row = h("li", { class: "share" }, ...cells);
  row.style.setProperty("--share", `${100 * share}%`);
  return row;
};
