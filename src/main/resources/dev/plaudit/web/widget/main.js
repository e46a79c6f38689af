// The entry of /widget.js. The Maven build bundles these modules into that one script with esbuild.
import { LikeButton } from "./like-button.js";
import { Likers } from "./likers.js";
import { lookUp } from "./lookup.js";
import { resources } from "./resource.js";
import { onRetry, retryNow } from "./retry.js";
import { script } from "./service.js";
import { setNamedViewer, onNewViewer } from "./viewer.js";

function start() {
  if (customElements.get("plaudit-like")) return;
  onRetry(() => resources.forEach(lookUp));
  onNewViewer((anotherUser) => {
    if (anotherUser) resources.forEach((resource) => resource.forgetViewer());
    retryNow();
  });
  setNamedViewer({ token: script.dataset.token, user: script.dataset.user });
  customElements.define("plaudit-like", LikeButton);
  customElements.define("plaudit-likers", Likers);
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", () => document.hidden || retryNow());
}

// Once the page is parsed, all its elements join the first lookup.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
