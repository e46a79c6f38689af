/** @import { Problem } from "../service/service.js" */
import { lookUp } from "../service/lookup.js";
import { pageId } from "./page-id.js";
import { markRead, readElement } from "./page-viewer.js";
import { claimTokenRequest } from "../service/renewal.js";
import { keyOf, Resource, resources } from "../state/resource.js";
import { syncSubscriptions } from "../service/socket.js";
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
    // A link or a card around the element must not take what was meant for a button in it.
    this.addEventListener("click", (event) => {
      if (!isOnControl(event)) return;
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

  /** @param {Problem} problem */
  report(problem, during = "read") {
    const { refusedToken } = problem;
    if (!refusedToken || (refusedToken === viewer.token && claimTokenRequest(during))) this.announce(problem, during);
  }

  /**
   * @param {Problem} problem
   * @param {string} during
   */
  announce(problem, during) {
    const { status, code, message } = problem;
    problem.announced = true;
    if (!problem.temporary) console.warn(`Plaudit: ${message}`, this);
    problem.handled = !this.emit("plaudit-error", { status, code, detail: message, during });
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
    const ref = { type: this.getAttribute("type") ?? "page", id: this.resourceId };
    let resource = resources.get(keyOf(ref));
    if (!resource) {
      resources.set(keyOf(ref), (resource = new Resource(ref)));
      lookUp(resource);
    }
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
    setTimeout(release, 0, this.shown);
    this.shown = undefined;
  }
}

/** @param {Event} event */
const isOnControl = (event) =>
  event.composedPath().some((node) => node instanceof Element && node.matches("[part]:is(button, [popover])"));

/** @param {Resource} resource It stays while it saves, for an element that is drawn in place of the last. */
function release(resource) {
  if (resource.views.size || resources.get(keyOf(resource)) !== resource) return;
  if (resource.like.busy) {
    setTimeout(release, 1000, resource);
  } else {
    resources.delete(keyOf(resource));
    syncSubscriptions();
  }
}
