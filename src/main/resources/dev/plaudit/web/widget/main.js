// The entry of /widget.js. The Maven build bundles these modules into that one script with esbuild.
import { LikeButton } from "./elements/like-button.js";
import { Likers } from "./elements/likers.js";
import { onNavigation } from "./elements/page-id.js";
import { announceScript, followPageViewer } from "./elements/page-viewer.js";
import { finishBecomingGuest } from "./service/guest.js";
import { lookUp } from "./service/lookup.js";
import { onRetry, retryNow } from "./service/retry.js";
import { onNewViewer } from "./service/viewer.js";
import { unfinishedLikes } from "./state/own-like.js";
import { resources, resumeUnfinished } from "./state/resource.js";

function start() {
  if (customElements.get("plaudit-like")) return announceScript();
  onNewViewer(() => {
    resources.forEach((resource) => resource.followViewer());
    retryNow();
  });
  followPageViewer();
  customElements.define("plaudit-like", LikeButton);
  customElements.define("plaudit-likers", Likers);
  onRetry(catchUp);
  catchUp();
  onNavigation(() => [...resources.values()].flatMap(({ views }) => [...views]).forEach((view) => view.show()));
  addEventListener("online", retryNow);
  addEventListener("pagehide", () => {
    unfinishedLikes.forEach(({ wanted }) => wanted.leave());
    unfinishedLikes.clear();
  });
  document.addEventListener("visibilitychange", () =>
    document.hidden ? unfinishedLikes.forEach(({ wanted }) => wanted.hurry()) : retryNow(),
  );
}

function catchUp() {
  finishBecomingGuest().catch((problem) => console.warn(`Plaudit: ${problem.message}`));
  resumeUnfinished();
  resources.forEach(lookUp);
}

// Once the page is parsed, all its elements join the first lookup.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
