import { button, h } from "../dom.js";
import { call } from "../service.js";
import { Loading } from "./loading.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} consequence what will happen, and whether it can be taken back
 * @property {string} [asks] the label of an id that it needs
 * @property {(id: string) => Promise<string>} [describe] says what that id holds, before the action is confirmed
 * @property {(id: string) => Promise<string>} run answers with the outcome
 */

/**
 * A button that runs the action after a confirmation.
 * @param {Action} action
 * @param {(outcome: string) => void} done
 */
export const actionButton = (action, done) => button(`${action.label}…`, () => confirm(action, done));

/** @type {(action: Action, done: (outcome: string) => void) => void} */
const confirm = ({ label, consequence, asks, describe, run }, done) => {
  const loading = new Loading();
  const id = /** @type {HTMLInputElement} */ (h("input", { required: "", autocomplete: "off" }));
  const cancel = button("Cancel", () => dialog.close());
  const buttons = h("div", { class: "actions" }, cancel, h("button", { class: "primary" }, label));
  const controls = h("fieldset", {}, asks ? h("label", {}, asks, id) : "", buttons);
  const form = h(
    "form",
    {},
    h("h2", { id: "confirm-title" }, `${label}?`),
    h("p", {}, consequence),
    controls,
    loading.element,
  );
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", { class: "card", "aria-labelledby": "confirm-title" }, form)
  );
  let described = "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    const target = id.value.trim();
    // A mistyped target could not be undone, so the first press only says what it is.
    if (describe && described !== target) {
      return loading.run(describe(target), (text) => {
        described = target;
        return `${text} Press ${label} again to go ahead.`;
      });
    }
    controls.toggleAttribute("disabled", true);
    await loading.run(run(target), (outcome) => {
      dialog.close();
      done(outcome);
    });
    controls.toggleAttribute("disabled", false);
  };
  dialog.addEventListener("cancel", (event) => controls.hasAttribute("disabled") && event.preventDefault());
  dialog.onclose = () => dialog.remove();
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
};

/**
 * Repeats an admin call until it is done.
 * @param {string} method
 * @param {string} route
 * @param {string} counted the field of its answers to add up
 * @param {object} [body]
 */
export async function untilDone(method, route, counted, body) {
  for (let total = 0; ;) {
    const answer = await call(`admin/${route}`, body, method);
    total += answer[counted];
    if (answer.done) return total;
  }
}
