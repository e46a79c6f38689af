/** @import { Edit } from "./choice.js" */
/** @import { LikeButton } from "../elements/like-button.js" */
/** @import { Resource } from "./resource.js" */
/** @import { Problem } from "../service/service.js" */
import { h } from "../elements/dom.js";
import { sleep } from "../service/batches.js";
import { readOwn, write } from "../service/writes.js";
import { chosenIn, countsAfter } from "./choice.js";
import { keepUnfinished } from "./unfinished.js";
import { WantedLike } from "./wanted-like.js";

/** @type {Set<OwnLike>} Those with a click that is not known to be saved, also of earlier readers. */
export const unfinishedLikes = new Set();

/** Joins a reader's wanted like to the service and to the page. */
export class OwnLike {
  wanted = new WantedLike({
    write: (ops, signal) => write(this.#resource, this.viewer, ops, this.#askForToken, signal),
    read: () => readOwn(this.#resource, this.viewer, this.#askForToken),
    hasNewerCounts: () => this.#resource.summary?.version !== this.wanted.saved?.version,
    keep: (unfinished) => {
      unfinishedLikes[unfinished ? "add" : "delete"](this);
      keepUnfinished(this.viewer, this.#resource, unfinished);
    },
    onChange: () => this.#follow(),
    onSaved: () => {
      const receipt = { ...this.wanted.saved, user: this.viewer.user };
      this.#resource.publish(receipt);
      this.#tell((button) => button.emit("plaudit-change", receipt));
    },
    onFailed: (problem) => this.#tell((button) => button.showFailure(problem, this, this.#resource)),
    sleep,
    now: Date.now,
  });
  /** @type {Api.Summary | undefined} Counts that agree with `saved`. A live one may or may not hold what was sent. */
  #countsBeforeClick;
  /** @type {Api.Summary | undefined} */
  #lastSaved;
  /** @type {LikeButton | undefined} */
  #clicked;
  #resource;

  /**
   * @param {Resource} resource
   * @param {Api.Viewer} viewer
   */
  constructor(resource, viewer) {
    this.#resource = resource;
    this.viewer = viewer;
  }

  /** @param {Api.Type} rules */
  counts(rules) {
    const { saved, chosen, isUnsaved } = this.wanted;
    const summary = isUnsaved ? this.#countsBeforeClick : this.#resource.summary;
    const [from, to] = isUnsaved ? [chosenIn(saved), chosen] : [chosenIn(), chosenIn()];
    return summary && countsAfter(summary, from, to, rules);
  }

  /**
   * @param {Edit} edit
   * @param {LikeButton} button
   */
  click(edit, button) {
    if (!this.wanted.isUnsaved) this.#countsBeforeClick = this.#resource.summary;
    this.#clicked = button;
    this.wanted.click(edit);
  }

  #follow() {
    const { saved } = this.wanted;
    if (saved && saved !== this.#lastSaved) this.#resource.update((this.#lastSaved = this.#countsBeforeClick = saved));
    else this.#resource.render();
  }

  /** @param {Problem} problem */
  #askForToken = (problem) => this.#tell((button) => button.report(problem, "write", this.#resource));

  /**
   * Acts on the button that was clicked, or the one that the page has drawn in its place. With neither, a hidden one
   * stands in for the moment, so that the page's listeners still hear.
   * @param {(button: LikeButton) => void} action
   */
  #tell(action) {
    const { type, id, views } = this.#resource;
    const clicked = this.#clicked;
    const shown = [...views].filter((view) => view.localName === "plaudit-like");
    const button = shown.find((view) => view === clicked) ?? shown[0] ?? (clicked?.isConnected && clicked);
    if (button) return action(/** @type {LikeButton} */ (button));
    const standIn = document.body.appendChild(h("plaudit-like", { type, resource: id, hidden: "" }));
    action(/** @type {LikeButton} */ (standIn));
    standIn.remove();
  }
}
