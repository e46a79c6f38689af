/** @import { Problem } from "../service/service.js" */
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
    rate: "Your rating",
    stars: "# of # stars",
    average: "Average #, rated by #",
    unrated: "No ratings yet",
    unrate: "Take back your rating",
    saving: "Not saved yet…",
    refused: "This cannot be saved.",
    "daily-limit": "That is all for today.",
    "too-late": "It is too late to change this.",
    "members-only": "This is for members only.",
    deleted: "This has been deleted.",
    own: "You cannot react to your own post.",
    "not-open": "This is not open for reactions.",
  },
  zh: {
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
    rate: "你的评分",
    stars: "# 星，共 # 星",
    average: "平均 # 分，# 人评分",
    unrated: "暂无评分",
    unrate: "撤回你的评分",
    saving: "尚未保存…",
    refused: "无法保存。",
    "daily-limit": "今天已达上限。",
    "too-late": "已无法更改。",
    "members-only": "仅限成员。",
    deleted: "已删除。",
    own: "不能给自己表态。",
    "not-open": "未开放表态。",
  },
};

/** @type {Record<string, Record<string, string>>} */
const REACTION_NAMES = {
  en: { up: "Upvote", down: "Downvote" },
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
  },
};

/** @type {Record<string, string>} The text for a problem's reason or code. */
const PROBLEMS = {
  unauthorized: "sign-in",
  rate_limited: "slow-down",
  daily_limit: "daily-limit",
  too_late: "too-late",
  locked: "locked",
  blocked: "blocked",
  limit_reached: "too-many",
  scope: "members-only",
  trashed: "deleted",
  own_resource: "own",
  unregistered: "not-open",
  id_prefix: "not-open",
  read_only: "not-open",
};

/** @param {Problem} problem "Try again" is said only where that can help. */
export const keyOfProblem = ({ reason, code, temporary }) =>
  PROBLEMS[reason ?? code] ?? (temporary ? "failed" : "refused");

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

/** @type {(element: Element, key: string) => string | null} */
const pageText = (element, key) => element.getAttribute(`text-${key}`) ?? script.getAttribute(`data-text-${key}`);

/**
 * The page's own text, or else ours in its language, or else in English.
 * @param {Element} element
 * @param {string} key
 * @param {(string | number)[]} values for each `#` in turn
 */
export function translate(element, key, ...values) {
  const text = pageText(element, key) ?? (TEXTS[localeOf(element).language] ?? TEXTS.en)[key];
  return text.replace(/#/g, (sign) => String(values.shift() ?? sign));
}

/**
 * What a reaction is called. Its name may be any text, also the key of a message or of `Object`'s own members.
 * @param {Element} element
 * @param {string} reaction
 */
export function nameOf(element, reaction) {
  const names = [
    pageText(element, `reaction-${reaction}`),
    reaction in TEXTS.en || pageText(element, reaction),
    (REACTION_NAMES[localeOf(element).language] ?? REACTION_NAMES.en)[reaction],
  ];
  return names.find((name) => typeof name === "string") ?? reaction[0].toUpperCase() + reaction.slice(1);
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
  if (localeOf(element).language in TEXTS) return translate(element, "now");
  return pageText(element, "now") ?? format.format(0, "second");
}

/**
 * @param {Element} element
 * @param {number} count
 */
export const formatCount = (element, count) =>
  isNaN(count) ? "" : count.toLocaleString(localeOf(element), { notation: count < 10_000 ? "standard" : "compact" });
