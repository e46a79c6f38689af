// What a resource's page and a user's page have in common.
import { button, byId, h } from "../dom.js";
import { Loading } from "./loading.js";

/** @type {(title: string, content: Node, control?: Node) => HTMLElement} */
export const section = (title, content, control) =>
  h("section", { class: "card wide" }, h("header", {}, h("h3", {}, title), control ?? ""), content);

/** @type {(name: string, value: Node | string) => HTMLElement} */
export const fact = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));

/** @typedef {{facts: (Node | string)[], actions: Node[], sections: Node[], note?: string}} Parts */

/**
 * @template T
 * @typedef {object} Subject
 * @property {string} kind
 * @property {string} id
 * @property {() => Promise<T>} read
 * @property {(found: T, done: (outcome: string) => void) => Parts} draw An action's `done` draws the page again.
 */

/**
 * @template T
 * @param {Subject<T>} subject
 * @param {string} [outcome] of the action that has just ended
 */
export function showSubject(subject, outcome = "") {
  const { kind, id } = subject;
  const loading = new Loading();
  const name = h("bdi", { class: "whole-id" }, id);
  const heading = h("h2", { tabindex: "-1" }, h("span", { class: "muted" }, kind), " ", name);
  const spaces = id === id.trim() ? "" : h("p", { class: "note" }, "This id begins or ends with a space.");
  const head = h("section", { class: "card wide" }, h("header", {}, heading, copyButton(name)), spaces);
  head.append(h("p", { class: "outcome", role: "status" }, outcome), loading.element);
  byId("subject").replaceChildren(head);
  document.title = `${id} · ${kind} · Plaudit`;
  heading.focus();
  loading.run(subject.read(), (found) => {
    if (!head.isConnected) return;
    const { facts, actions, sections, note } = subject.draw(
      found,
      (text) => head.isConnected && showSubject(subject, text),
    );
    head.append(h("dl", { class: "facts" }, ...facts), h("div", { class: "actions" }, ...actions));
    head.after(...sections);
    return note;
  });
}

/** @param {HTMLElement} text Is selected instead where the browser refuses, as it does without TLS. */
function copyButton(text) {
  const copy = button("Copy id", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(text);
      copy.textContent = "Selected";
    }
    setTimeout(() => (copy.textContent = "Copy id"), 2000);
  });
  return copy;
}
