// Who is reading: the user that the page names, or else a guest, or else nobody. One for the whole page.
import { becomeGuest, guest, storeGuest, onNewGuest } from "./guest.js";
import { call, Problem } from "./service.js";

/** @type {Api.Viewer} */
export const NOBODY = {};
export let viewer = NOBODY;

/** @type {Api.Viewer} */
const named = {};
/** @type {(anotherUser: boolean) => void} */
let viewerChanged = () => {};

/** @param {typeof viewerChanged} listener Gets false if the user only has a new token, or was anonymous. */
export function onNewViewer(listener) {
  viewerChanged = listener;
  onNewGuest(updateViewer);
}

/** @param {Api.Viewer} fields */
export function setNamedViewer(fields) {
  Object.assign(named, fields);
  updateViewer();
}

function updateViewer() {
  const { token, user } = named;
  const last = viewer;
  const next = token || user ? { token, user: subjectOf(token) ?? user } : (guest ?? NOBODY);
  if (next.token === last.token && next.user === last.user) return;
  viewer = next;
  viewerChanged(last !== NOBODY && next.user !== last.user);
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
export const viewerOf = (type) => (guest && viewer.token === guest.token && !type?.guests ? NOBODY : viewer);

/** @param {Api.Type} type */
export async function likerOf(type) {
  if (viewer === NOBODY && type.guests) await becomeGuest();
  const { user, token } = viewerOf(type);
  if (!user) throw new Problem({ status: 401, code: "unauthorized", detail: "a like needs a user's token" });
  return { user, token };
}

/**
 * A guest whose token the service no longer takes is dropped, so that the next click makes a new one.
 * @type {(as: Api.Viewer, method: string, path: string, body?: object) => Promise<any>}
 */
export const callAs = ({ token }, method, path, body) =>
  call(method, path, token, body).catch((problem) => {
    if (problem.status === 401 && token && token === guest?.token) storeGuest(null);
    throw problem;
  });
