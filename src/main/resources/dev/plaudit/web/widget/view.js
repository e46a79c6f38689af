/** @import { Problem } from "./service.js" */
import { lookUp } from "./lookup.js";
import { keyOf, Resource, resources } from "./resource.js";
import { syncSubscriptions } from "./socket.js";
import css from "./style.css";
import { setNamedViewer } from "./viewer.js";

// An adopted sheet passes a content security policy that forbids inline styles.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** An element that shows the resource which its attributes name. */
export class View extends HTMLElement {
  static observedAttributes = ["type", "resource", "token", "user", "limit", "order"];
  root = this.attachShadow({ mode: "open" });
  /** @type {Resource | undefined} */
  shown;

  connectedCallback() {
    this.root.adoptedStyleSheets = [sheet];
    this.#show();
  }

  disconnectedCallback() {
    this.#leave();
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    if (name === "token" || name === "user") setNamedViewer({ [name]: value || undefined });
    else if (this.shown && old !== value) this.#show();
  }

  /** @type {(resource: Resource) => void} */
  render() {}

  /**
   * @param {Problem} problem
   * @returns {boolean} false if the page has dealt with it
   */
  report(problem, during = "read") {
    const { status, code, message } = problem;
    if (!problem.temporary) console.warn(`Plaudit: ${message}`, this);
    return this.emit("plaudit-error", { status, code, detail: message, during });
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  emit(name, detail) {
    return this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable: true }));
  }

  #show() {
    this.#leave();
    const ref = { type: this.getAttribute("type") ?? "page", id: this.getAttribute("resource") ?? pageAddress() };
    let resource = resources.get(keyOf(ref));
    if (!resource) {
      resources.set(keyOf(ref), (resource = new Resource(ref)));
      lookUp(resource);
    }
    this.shown = resource;
    resource.views.add(this);
    this.render(resource);
  }

  #leave() {
    const resource = this.shown;
    if (!resource) return;
    this.shown = undefined;
    resource.views.delete(this);
    // Later, so that an element which is only moved or redrawn keeps its state.
    setTimeout(() => {
      if (resource.views.size || resources.get(keyOf(resource)) !== resource) return;
      resources.delete(keyOf(resource));
      syncSubscriptions();
    });
  }
}

function pageAddress() {
  const canonical = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=canonical]"));
  return canonical?.href || location.origin + location.pathname;
}
