import { chosenIn } from "../state/choice.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { formatCount, localeOf, nameOf, translate } from "./texts.js";

/**
 * @param {Api.Liker} liker
 * @param {Element} host
 * @param {Api.Type} rules
 */
export function likerRow(liker, host, rules) {
  const { user, likedAt, profile } = liker;
  const name = profile?.name ?? (user.startsWith("guest:") ? translate(host, "guest") : user);
  return h(
    "li",
    { part: "liker" },
    avatar(user, name, profile?.avatarUrl),
    h("bdi", { part: "name" }, name),
    ...[...chosenIn(liker)].map(([reaction, amount]) => face(reaction, amount, host, rules)),
    h("time", { part: "time", datetime: likedAt, title: new Date(likedAt).toLocaleString(localeOf(host)) }),
  );
}

/** @type {(reaction: string, amount: number, host: Element, rules: Api.Type) => HTMLElement} */
const face = (reaction, amount, host, rules) => {
  const shown = rules.maxAmount > 1 ? formatCount(host, amount) : "";
  const label = rules.rating ? translate(host, "stars", amount, rules.maxAmount) : `${nameOf(host, reaction)} ${shown}`;
  const attributes = { class: "face", role: "img", "aria-label": label, title: label };
  const picture = icon(reaction, host, rules);
  const content = picture.className === "fallback" ? h("small", {}, nameOf(host, reaction)) : picture;
  return h("span", attributes, content, shown && h("b", { part: "amount" }, shown));
};

/**
 * An initial on the user's own colour, under the picture if there is one and it loads.
 * @param {string} user
 * @param {string} name
 * @param {string} [src]
 */
function avatar(user, name, src) {
  const element = h("span", { part: "avatar", "aria-hidden": "true" }, [...name][0].toUpperCase());
  element.style.setProperty("--hue", String([...user].reduce((hue, c) => (hue * 37 + c.charCodeAt(0)) % 360, 0)));
  if (src) {
    const image = element.appendChild(h("img", { alt: "", referrerpolicy: "no-referrer", src }));
    image.onerror = () => image.remove();
  }
  return element;
}
