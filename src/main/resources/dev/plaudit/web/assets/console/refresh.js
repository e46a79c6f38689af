// After an action, each part of the page reads its data again, and keeps its own period, filter and place.
import { refreshMarks } from "./marks.js";

/** @type {<E extends HTMLElement>(element: E, refresh: (outcome: Phrase) => unknown) => E} */
export const refreshedBy = (element, refresh) => {
  element.classList.add("refreshed");
  element.addEventListener("refresh", (event) => refresh(/** @type {CustomEvent} */ (event).detail));
  return element;
};

/** @param {Phrase} outcome of the action that has just ended */
export function refreshPage(outcome = "") {
  refreshMarks();
  for (const element of document.querySelectorAll(".refreshed")) {
    element.dispatchEvent(new CustomEvent("refresh", { detail: outcome }));
  }
}
