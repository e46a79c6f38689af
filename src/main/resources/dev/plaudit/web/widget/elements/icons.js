import { weightOf } from "../state/choice.js";
import { h } from "./dom.js";
import { fullyQualified, isEmoji } from "./emoji.js";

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
const UP = "M12 4 4 13h5v7h6v-7h5z";
const DOWN = "M12 20 4 11h5V4h6v7h5z";
export const STAR = "m12 3 3 6 6 1-4.5 4.5L18 21l-6-3-6 3 1.5-6.5L3 10l6-1z";

/** @param {string} outline */
export function svgIcon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/** @param {Api.Type} rules Whether it has one reaction for and one against, and no other. */
export const isVotes = (rules) =>
  rules.perUser === 1 &&
  !rules.anyReaction &&
  rules.reactions.length === 2 &&
  weightOf(rules, rules.reactions[0]) * weightOf(rules, rules.reactions[1]) < 0;

/**
 * The page's own icon for a reaction, or else its type's arrow or star, or else its emoji, or else a heart. One that
 * counts against never gets the heart.
 * @param {string} reaction
 * @param {Element} host
 * @param {Api.Type} rules
 */
export function icon(reaction, host, rules) {
  const element = h("span", { part: "icon", "aria-hidden": "true" });
  const themed = `--plaudit-icon-${reaction}`;
  const isAgainst = weightOf(rules, reaction) < 0;
  if (getComputedStyle(host).getPropertyValue(themed)) {
    element.style.setProperty("--icon", `var(${CSS.escape(themed)})`);
  } else if (rules.rating || isVotes(rules)) {
    element.append(svgIcon(rules.rating ? STAR : isAgainst ? DOWN : UP));
  } else if (isEmoji(reaction)) {
    element.className = "own-name";
    element.append(fullyQualified(reaction));
  } else if (Object.hasOwn(EMOJI, reaction)) {
    element.append(EMOJI[reaction]);
  } else {
    element.className = reaction === "like" ? "" : "fallback";
    element.append(svgIcon(isAgainst ? DOWN : HEART));
  }
  return element;
}
