// Who is reading: the user that the page names, or else a guest, or else nobody. One for the whole page.
import { guest, storeGuest, onNewGuest } from "./guest.js";
import { allowAskingForToken, announceToken } from "./renewal.js";
import { call } from "./service.js";

/** @type {Api.Viewer} */
export const NOBODY = {};
/** The same object for as long as it is the same user, whatever their token. */
export let viewer = NOBODY;

/** @type {Api.Viewer} */
const named = {};
let viewerChanged = () => {};

/** @param {() => void} listener Is also called for a new token. */
export function onNewViewer(listener) {
  viewerChanged = listener;
  onNewGuest(updateViewer);
}

/** @param {Api.Viewer} fields */
export function setNamedViewer(fields) {
  Object.assign(named, fields);
  updateViewer();
}

export const guestOrNobody = () => (guest ? { ...guest, isGuest: true } : NOBODY);

function updateViewer() {
  const { token, user } = named;
  const next = token || user ? { token, user: subjectOf(token) ?? user } : guestOrNobody();
  if (next.token === viewer.token && next.user === viewer.user) return;
  if (next.user && next.user === viewer.user) viewer.token = next.token;
  else viewer = next;
  announceToken();
  viewerChanged();
}

/** @returns {string | undefined} */
function subjectOf(token = "") {
  try {
    const claims = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (c) => c.charCodeAt(0)))).sub?.toString();
  } catch {
    return undefined;
  }
}

/** @param {Api.Type} [type] A guest is anonymous on a type that allows no guests. */
export const viewerOf = (type, who = viewer) => (who.isGuest && !type?.guests ? NOBODY : who);

/**
 * A guest whose token the service no longer takes is dropped, so that the next click makes a new one.
 * @type {(as: Api.Viewer, path: string, body: object, signal?: AbortSignal) => Promise<any>}
 */
export const callAs = ({ token, isGuest }, path, body, signal) =>
  call(path, token, body, signal).then(
    (answer) => {
      if (token) allowAskingForToken();
      return answer;
    },
    (problem) => {
      if (problem.status === 401 && !isGuest) problem.refusedToken = token;
      else if (problem.status === 401 && token === guest?.token) storeGuest(null);
      throw problem;
    },
  );
