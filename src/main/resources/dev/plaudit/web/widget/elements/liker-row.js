import { h, icon } from "./dom.js";
import { localeOf, translate } from "./texts.js";

/**
 * @param {Api.Liker} liker
 * @param {Element} host
 */
export function likerRow({ user, reaction, likedAt, profile }, host) {
  const name = profile?.name ?? (user.startsWith("guest:") ? translate(host, "guest") : user);
  return h(
    "li",
    { part: "liker" },
    avatar(user, name, profile?.avatarUrl),
    h("bdi", { part: "name" }, name),
    h("span", { class: "face", role: "img", "aria-label": translate(host, reaction) }, icon(reaction, host)),
    h("time", { part: "time", datetime: likedAt, title: new Date(likedAt).toLocaleString(localeOf(host)) }),
  );
}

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
