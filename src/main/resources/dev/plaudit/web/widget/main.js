// The entry of /widget.js. The Maven build bundles these modules into that one script with esbuild.
import { finishBecomingGuest } from "./service/guest.js";
import { LikeButton } from "./elements/like-button.js";
import { Likers } from "./elements/likers.js";
import { lookUp } from "./service/lookup.js";
import { onNavigation } from "./elements/page-id.js";
import { announceScript, followPageViewer } from "./elements/page-viewer.js";
import { resources } from "./state/resource.js";
import { onRetry, retryNow } from "./service/retry.js";
import { onNewViewer } from "./service/viewer.js";

function start() {
  if (customElements.get("plaudit-like")) return announceScript();
  onRetry(() => {
    finishBecomingGuest();
    resources.forEach(lookUp);
  });
  onNewViewer(() => {
    resources.forEach((resource) => resource.followViewer());
    retryNow();
  });
  followPageViewer();
  finishBecomingGuest();
  customElements.define("plaudit-like", LikeButton);
  customElements.define("plaudit-likers", Likers);
  onNavigation(() => [...resources.values()].flatMap(({ views }) => [...views]).forEach((view) => view.show()));
  addEventListener("online", retryNow);
  addEventListener("pagehide", () => sendAllNow(true));
  document.addEventListener("visibilitychange", () => (document.hidden ? sendAllNow(false) : retryNow()));
}

/** @param {boolean} isLeaving */
function sendAllNow(isLeaving) {
  resources.forEach(({ like }) => like.sendNow(isLeaving));
}

// Once the page is parsed, all its elements join the first lookup.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
