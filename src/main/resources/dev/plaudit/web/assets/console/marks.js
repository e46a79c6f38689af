// Marks blocked and hidden users wherever the console names them.
import { h } from "../dom.js";
import { call, mayModerate, path } from "../service.js";

/** Keeps a request within what proxies allow. */
const MAX_QUERY_CHARS = 6000;
const MAX_USERS = 100;

/** @type {Map<string, string>} Of those that have been asked about: "blocked", "hidden", or nothing. */
let states = new Map();
/** @type {string[]} */
const waiting = [];

const marks = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".mark")]);

/** @param {Api.Block} [block] */
export const stateOf = (block) => (block ? (block.hide ? "hidden" : "blocked") : "");

/** @param {string} user An element that is empty unless they are blocked. */
export function markOf(user) {
  if (!states.has(user)) ask(user, "");
  return paint(h("span", { "data-user": user }));
}

/** Asks again about those on the page, and forgets the others. */
export function refreshMarks() {
  const old = states;
  states = new Map();
  for (const user of new Set(marks().map(({ dataset }) => dataset.user ?? ""))) ask(user, old.get(user) ?? "");
}

/** @param {HTMLElement} mark */
function paint(mark) {
  const state = states.get(mark.dataset.user ?? "") ?? "";
  mark.className = `mark ${state}`;
  mark.textContent = state;
  return mark;
}

/** @type {(user: string, meanwhile: string) => void} */
const ask = (user, meanwhile) => {
  if (!mayModerate()) return;
  states.set(user, meanwhile);
  if (waiting.push(user) === 1) setTimeout(askAll);
};

function askAll() {
  while (waiting.length) {
    let chars = 0;
    const fitting = waiting.slice(0, MAX_USERS).filter((user) => (chars += option(user).length) < MAX_QUERY_CHARS);
    read(waiting.splice(0, fitting.length));
  }
}

/** @param {string} user */
const option = (user) => path`&user=${user}`;

/** @param {string[]} users @returns {Promise<Api.Block[]>} */
export const blocksOf = async (users) =>
  (await call(`admin/blocks?limit=${MAX_USERS}${users.map(option).join("")}`)).items;

/** @param {string[]} users */
async function read(users) {
  const asked = states;
  const blocks = await blocksOf(users).catch(() => undefined);
  for (const user of users)
    asked.set(user, blocks ? stateOf(blocks.find((block) => block.user === user)) : "unchecked");
  marks().forEach(paint);
}
