// What a resource's page and a user's page have in common.
/** @import { Action } from "../actions/carry-out.js" */
import { button, byId, h, setText } from "../../dom.js";
import { actionButton } from "../actions/dialog.js";
import { Loading } from "../loading.js";
import { refreshedBy } from "../refresh.js";

/** @type {(title: string, content: Node, control?: Node) => HTMLElement} */
export const section = (title, content, control) =>
  h("section", { class: "card wide" }, h("header", {}, h("h3", { tabindex: "-1" }, title), control ?? ""), content);

/** @type {(name: string, value: Node | string) => HTMLElement} */
export const fact = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));

/**
 * @template T
 * @typedef {object} Subject
 * @property {string} kind
 * @property {string} id
 * @property {Node} [mark]
 * @property {() => Promise<T>} read
 * @property {(found: T) => {facts: (Node | string)[], actions: Action[], note?: string}} describe
 * @property {() => Promise<Phrase>} mergeNote
 * @property {() => Node[]} sections are made once it has been read
 */

/**
 * @template T
 * @param {Subject<T>} subject
 */
export function showSubject(subject) {
  const { kind, id, mark = "" } = subject;
  const [loading, merged] = [new Loading(), new Loading()];
  const name = h("bdi", { class: "whole-id" }, id);
  const heading = h("h2", { tabindex: "-1" }, h("span", { class: "muted" }, kind), " ", name, " ", mark);
  const outcome = h("p", { class: "outcome", role: "status" });
  const [factList, buttons] = [h("dl", { class: "facts" }), h("div", { class: "actions" })];
  const head = h("section", { class: "card wide" }, h("header", {}, heading, copyButton(name)));
  if (id !== id.trim()) head.append(h("p", { class: "note" }, "This id begins or ends with a space."));
  head.append(outcome, loading.element, merged.element, factList, buttons);

  const load = () =>
    loading.run(subject.read(), (found) => {
      if (!head.isConnected) return;
      const { facts, actions, note } = subject.describe(found);
      if (buttons.matches(":focus-within")) heading.focus();
      factList.replaceChildren(...facts);
      buttons.replaceChildren(...actions.map(actionButton));
      if (!head.nextSibling) head.after(...subject.sections());
      merged.run(subject.mergeNote(), (text) => text, true);
      return note;
    });
  refreshedBy(head, (text) => {
    setText(outcome, text);
    load();
  });
  byId("subject").replaceChildren(head);
  document.title = `${id} · ${kind} · Plaudit`;
  heading.focus();
  load();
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
