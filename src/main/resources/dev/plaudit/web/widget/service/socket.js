// The page's one socket. It opens after a lookup that worked, so a reconnect has always caught up first.
import { keyOf, refOf, resources } from "../state/resource.js";
import { resetBackoff, retryLater } from "./retry.js";
import { api, Problem } from "./service.js";
import { NOBODY, viewer, viewerOf } from "./viewer.js";

const MAX_WATCHED = 500;
const HEARTBEAT_MS = 20_000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, Api.Ref> | undefined} Unset until the socket may subscribe. */
let watched;
/** @type {string | undefined} */
let socketToken;
let heartbeat = 0;
let receivedFrame = false;

/** Brings the subscriptions in line with what the page shows. */
export function syncSubscriptions() {
  const wanted = new Map([...resources].filter(([, resource]) => resource.readable).slice(-MAX_WATCHED));
  // If one count was read with no token then all are public, while a guest's token reaches only some types.
  const token = [...wanted.values()].some(({ rules }) => viewerOf(rules) === NOBODY) ? undefined : viewer.token;
  if (!wanted.size || token !== socketToken) disconnect();
  socketToken = token;
  if (wanted.size && !socket) connect();
  if (!watched) return;
  sendDifference("unsubscribe", watched, wanted);
  sendDifference("subscribe", wanted, watched);
  watched = wanted;
}

function disconnect() {
  clearInterval(heartbeat);
  if (socket) socket.onclose = null;
  socket?.close();
  socket = watched = undefined;
}

function connect() {
  socket = new WebSocket(`${api.replace("http", "ws")}live`);
  socket.onopen = () => sendFrame({ op: socketToken ? "auth" : "ping", token: socketToken, ref: "hello" });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = reconnectLater;
  receivedFrame = true;
  // A page cannot see the server's own pings, and a dead connection may never close.
  heartbeat = setInterval(() => {
    if (!receivedFrame) return reconnectLater();
    receivedFrame = false;
    sendFrame({ op: "ping" });
  }, HEARTBEAT_MS);
}

/** @param {Api.Frame} frame */
function receive(frame) {
  receivedFrame = true;
  if (frame.event === "count") {
    resetBackoff();
    resources.get(keyOf(frame))?.updateLive(frame);
  } else if (frame.error && (frame.error.reason || new Problem(frame.error).temporary)) {
    // A resource that was closed since its lookup refuses the whole subscription. The next lookup sorts it out.
    reconnectLater();
  } else if (frame.ref === "hello") {
    watched = new Map();
    syncSubscriptions();
  }
}

function reconnectLater() {
  disconnect();
  retryLater();
}

/**
 * Sends a frame for each type, since rights go by type and a refusal takes the whole frame.
 * @param {string} op
 * @param {Map<string, Api.Ref>} these
 * @param {Map<string, Api.Ref>} except
 */
function sendDifference(op, these, except) {
  const refs = [...these].filter(([key]) => !except.has(key)).map(([, ref]) => refOf(ref));
  Map.groupBy(refs, (ref) => ref.type).forEach((group) => sendFrame({ op, resources: group }));
}

/** @param {object} frame */
function sendFrame(frame) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
}
