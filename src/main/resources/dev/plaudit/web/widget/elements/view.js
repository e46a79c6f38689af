/** @import { Resource } from "../state/resource.js" */
/** @import { Problem } from "../service/service.js" */
import { pageId } from "./page-id.js";
import { markRead, readElement } from "./page-viewer.js";
import { claimTokenRequest } from "../service/renewal.js";
import { resourceOf } from "../state/resource.js";
import css from "./style.css";
import { setNamedViewer, viewer } from "../service/viewer.js";

// An adopted sheet passes a content security policy that forbids inline styles.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** An element that shows the resource which its attributes name. */
export class View extends HTMLElement {
  static observedAttributes = ["type", "resource", "id-from", "token", "user", "limit", "order", "reactions"];
  root = this.attachShadow({ mode: "open" });
  /** @type {Resource | undefined} */
  shown;
  #wasAdded = false;

  constructor() {
    super();
    // In a browser that does not announce pushState, a click is the last chance to notice it.
    this.addEventListener("click", () => this.show(), true);
    // A link or a card around the element must not take what was meant for it.
    this.addEventListener("click", (event) => {
      if (this.localName !== "plaudit-like" && !isOnControl(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.addEventListener("keydown", (event) => {
      if (isOnControl(event) && [" ", "Enter"].includes(event.key)) event.stopPropagation();
    });
  }

  /** The id that likes are stored under. */
  get resourceId() {
    return this.getAttribute("resource") ?? pageId(this);
  }

  connectedCallback() {
    this.root.adoptedStyleSheets = [sheet];
    this.#wasAdded = true;
    readElement(this);
    this.show();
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
    if (name !== "token" && name !== "user") {
      if (this.shown) this.show().render();
    } else if (this.#wasAdded || old !== null) {
      setNamedViewer({ [name]: value || undefined });
      markRead(this);
    }
  }

  /** @type {(resource: Resource) => void} */
  render() {}

  /**
   * @param {Problem} problem
   * @param {Api.Ref} [about]
   */
  report(problem, during = "read", about = this.shown) {
    const { refusedToken } = problem;
    const isNews = !refusedToken || (refusedToken === viewer.token && claimTokenRequest(during));
    if (isNews) this.announce(problem, during, about);
  }

  /**
   * @param {Problem} problem
   * @param {string} during
   * @param {Api.Ref} [about]
   */
  announce(problem, during, about) {
    const { status, code, reason, message } = problem;
    if (!problem.temporary && !problem.announced) console.warn(`Plaudit: ${message}`, this);
    problem.announced = true;
    const detail = { status, code, reason, detail: message, during, type: about?.type, id: about?.id };
    problem.handled = !this.emit("plaudit-error", detail);
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  emit(name, detail) {
    return this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable: true }));
  }

  /** Turns to the resource that the attributes and the page's address now name. */
  show() {
    const resource = resourceOf({ type: this.getAttribute("type") ?? "page", id: this.resourceId });
    if (resource !== this.shown) {
      this.#leave();
      this.shown = resource;
      resource.views.add(this);
      this.render(resource);
    }
    return resource;
  }

  #leave() {
    if (!this.shown) return;
    this.shown.views.delete(this);
    this.shown.release();
    this.shown = undefined;
  }
}

/** @param {Event} event */
const isOnControl = (event) =>
  event.composedPath().some((node) => node instanceof HTMLButtonElement && node.part.length);
