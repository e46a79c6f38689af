/** @import { Action } from "./carry-out.js" */
import { button, h, setText } from "../../dom.js";
import { Loading } from "../loading.js";
import { refreshPage } from "../refresh.js";
import { carryOut } from "./carry-out.js";

/** A question with Cancel and one button to go ahead. While its work runs it stays in view, with a button to stop. */
export class Dialog {
  status = new Loading();
  #aborter = new AbortController();
  #isRunning = false;
  #hasRun = false;
  /** @type {Phrase} */
  #outcome = "";
  #leave = button("Cancel", () => (this.#isRunning ? this.#stop() : this.close()), { autofocus: "" });
  #controls = h("fieldset");
  #element;

  /**
   * @param {string} label
   * @param {() => unknown} goAhead
   * @param {(Node | string)[]} content
   */
  constructor(label, goAhead, ...content) {
    this.confirm = button(label, goAhead, { class: "primary" });
    this.#controls.append(...content);
    this.#element = /** @type {HTMLDialogElement} */ (
      h(
        "dialog",
        { class: "card", "aria-labelledby": "dialog-title" },
        h("h2", { id: "dialog-title" }, `${label}?`),
        this.#controls,
        this.status.element,
        h("div", { class: "actions" }, this.#leave, this.confirm),
      )
    );
    this.#element.oncancel = (event) => this.#isRunning && event.preventDefault();
    // A second Escape closes a dialog whatever the page says.
    this.#element.onclose = () => (this.#isRunning ? this.#element.showModal() : this.#end());
    addEventListener("hashchange", this.close);
    document.body.append(this.#element);
    this.#element.showModal();
  }

  close = () => void (this.#isRunning || this.#element.close());

  /** @param {(signal: AbortSignal) => Promise<Phrase | void>} work An outcome closes the dialog and goes on the page. */
  async run(work) {
    this.#aborter = new AbortController();
    this.#hasRun = true;
    this.#setRunning(true);
    this.status.say("Working…", "busy");
    this.#outcome = (await work(this.#aborter.signal)) ?? "";
    this.#setRunning(false);
    if (this.#outcome) this.close();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    this.#leave.textContent = isRunning ? "Stop" : "Close";
    // Not on Stop, which a second press of Enter would reach.
    this.status.element.tabIndex = -1;
    this.status.element.focus();
    for (const control of [this.#controls, this.confirm]) control.toggleAttribute("disabled", isRunning);
    window.onbeforeunload = isRunning ? (event) => event.preventDefault() : null;
  }

  #stop() {
    this.#aborter.abort();
    this.status.say("Stopping after this step…", "busy");
  }

  #end() {
    removeEventListener("hashchange", this.close);
    this.#element.remove();
    if (this.#hasRun) refreshPage(this.#outcome);
  }
}

/** @param {Action} action A button that runs it after a confirmation. */
export const actionButton = (action) => button(`${action.label}…`, () => ask(action));

/** @param {Action} action */
function ask(action) {
  const { asks, describe } = action;
  const consequence = h("p");
  const input = inputFor(asks);
  const value = () => (asks?.choices ? input.value : input.value.trim());
  const check = describe ? h("button", {}, "Check") : "";
  const form = h("form", { class: "row" }, h("label", {}, asks?.label ?? "", input), check);
  const goAhead = () =>
    (!asks || input.reportValidity()) &&
    dialog.run(async (signal) => {
      const onProgress = (/** @type {string} */ text) => dialog.status.say(text, "busy");
      const { isDone, text } = await carryOut(action, { value: value(), signal, onProgress });
      return isDone ? text : dialog.status.say(text, "error");
    });
  const dialog = new Dialog(action.label, goAhead, consequence, asks ? form : "");

  let isExplained = false;
  /** @type {string | undefined} */
  let checked;
  const enable = () => dialog.confirm.toggleAttribute("disabled", !isExplained || (!!describe && checked !== value()));
  const explaining = new Loading();
  consequence.after(explaining.element);
  explaining.run(Promise.resolve(action.consequence()), (text) => {
    setText(consequence, text);
    isExplained = true;
    enable();
  });
  // A mistyped target could not be undone, so Enter in its field only ever says what it holds.
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!describe) return dialog.confirm.click();
    const target = value();
    dialog.status.run(describe(target), (text) => {
      checked = target;
      enable();
      return text;
    });
  };
  input.oninput = () => {
    dialog.status.cancel();
    enable();
  };
  enable();
  if (asks) input.focus();
}

/** @param {Action["asks"]} asks */
function inputFor({ value = "", choices, optional } = { label: "" }) {
  const input = choices
    ? h("select", {}, ...choices.map((value) => h("option", { value }, value)))
    : h("input", { value, autocomplete: "off" });
  input.toggleAttribute("required", !optional && !choices);
  return /** @type {HTMLInputElement} */ (input);
}
