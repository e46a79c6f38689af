import { script } from "../service/service.js";

/** @type {Record<string, Record<string, string>>} */
const TEXTS = {
  en: {
    pick: "Choose a reaction",
    failed: "Not saved. Try again.",
    "sign-in": "Sign in to like this.",
    "slow-down": "Too fast. Try again soon.",
    now: "just now",
    more: "# more",
    guest: "Guest",
    locked: "This is locked.",
    blocked: "Your account cannot react.",
    "too-many": "Too many reactions.",
    "all-given": "You have given all you can.",
    undo: "Take back your #",
    score: "Score",
    up: "Upvote",
    down: "Downvote",
  },
  zh: {
    like: "赞",
    love: "喜爱",
    laugh: "大笑",
    haha: "哈哈",
    wow: "惊讶",
    sad: "难过",
    angry: "生气",
    clap: "鼓掌",
    fire: "火了",
    tada: "庆祝",
    eyes: "关注",
    star: "星",
    rocket: "火箭",
    up: "赞同",
    down: "反对",
    pick: "选择表情",
    failed: "未保存，请重试。",
    "sign-in": "请先登录。",
    "slow-down": "操作太快，请稍后再试。",
    now: "刚刚",
    more: "还有 # 人",
    guest: "访客",
    locked: "已锁定。",
    blocked: "你的账号无法表态。",
    "too-many": "表情太多了。",
    "all-given": "已达上限。",
    undo: "撤回你的 # 次",
    score: "得分",
  },
};

/** @type {[Intl.RelativeTimeFormatUnit, minutes: number][]} */
const UNITS = [
  ["year", 525_600],
  ["month", 43_200],
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

/** @param {Element} element */
export function localeOf(element) {
  try {
    return new Intl.Locale(element.closest("[lang]")?.getAttribute("lang") ?? document.documentElement.lang);
  } catch {
    return new Intl.Locale("en");
  }
}

/**
 * The page's own text, or else ours in its language, or else in English. A reaction with none is called by its name.
 * @param {Element} element
 * @param {string} key
 * @param {string} [beforeEnglish]
 */
export function translate(element, key, beforeEnglish) {
  const texts = [
    element.getAttribute(`text-${key}`),
    script.getAttribute(`data-text-${key}`),
    TEXTS[localeOf(element).language]?.[key],
    beforeEnglish,
    TEXTS.en[key],
  ];
  return texts.find((text) => typeof text === "string") ?? key[0].toUpperCase() + key.slice(1);
}

/**
 * @param {Element} element
 * @param {string} instant One in the future, as a slow clock sees it, is "just now".
 */
export function formatAge(element, instant) {
  const format = new Intl.RelativeTimeFormat(localeOf(element), { numeric: "auto" });
  const minutes = (Date.now() - Date.parse(instant)) / 60_000;
  const unit = UNITS.find(([, length]) => minutes >= length);
  if (unit) return format.format(-Math.floor(minutes / unit[1]), unit[0]);
  return translate(element, "now", localeOf(element).language === "en" ? undefined : format.format(0, "second"));
}

/**
 * @param {Element} element
 * @param {number} count
 */
export const formatCount = (element, count) =>
  isNaN(count) ? "" : count.toLocaleString(localeOf(element), { notation: count < 10_000 ? "standard" : "compact" });
