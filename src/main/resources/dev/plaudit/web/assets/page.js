import { startConsole } from "./console.js";
import { byId, field, onSubmit } from "./dom.js";
import { startFeed } from "./feed.js";
import { SAMPLE_TYPE } from "./sample.js";
import { call, key, messageOf, ApiError } from "./service.js";

/** @param {Api.Status} status */
function open({ types }) {
  // Only `plaudit dev` declares the sample type, and only an open service lets the page name any user.
  const hasFeed = types.includes(SAMPLE_TYPE) && !key.get();
  const starts = { feed: startFeed, console: () => startConsole(types) };
  const started = new Set();
  const route = () => {
    const shown = hasFeed && location.hash !== "#console" ? "feed" : "console";
    for (const view of Object.keys(starts)) {
      byId(view).hidden = view !== shown;
      byId(`${view}-link`).ariaCurrent = view === shown ? "page" : null;
    }
    if (!started.has(shown)) starts[shown]();
    started.add(shown);
  };
  byId("feed-link").hidden = !hasFeed;
  byId("sign-out").hidden = !key.get();
  addEventListener("hashchange", route);
  route();
}

function askForKey() {
  byId("key-error").textContent = key.get() ? "The service does not accept that key." : "";
  key.forget();
  byId("sign-in").hidden = false;
  field("key").focus();
}

async function connect() {
  byId("sign-in").hidden = true;
  try {
    const status = await call("status");
    byId("page-error").textContent = "";
    open(status);
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    byId("page-error").textContent = failure.needsKey ? "" : messageOf(failure);
    if (failure.needsKey) askForKey();
    else setTimeout(connect, 2000);
  }
}

onSubmit("sign-in", () => {
  key.set(field("key").value.trim());
  field("key").value = "";
  connect();
});
byId("sign-out").onclick = () => {
  key.forget();
  location.reload();
};
connect();
