import { showBlocks } from "./console/pages/blocks-page.js";
import { refreshMarks } from "./console/marks.js";
import { startOverview } from "./console/overview/overview.js";
import { showResource } from "./console/pages/resource-page.js";
import { startSearch } from "./console/search.js";
import { showUser } from "./console/pages/user-page.js";
import { byId, field, onSubmit } from "./dom.js";
import { startFeed } from "./feed.js";
import { SAMPLE_TYPE } from "./sample.js";
import { call, key, mayModerate, messageOf, ApiError } from "./service.js";

const SUBJECTS = new Map([
  ["resource", showResource],
  ["user", showUser],
  ["blocks", showBlocks],
]);

/** Only `plaudit dev` gives the sample type its reactions, and only an open service lets the page name any user. */
const offersFeed = async () => !key.get() && (await call(`types/${SAMPLE_TYPE}`)).reactions.length > 1;

/**
 * @param {string[]} types
 * @param {boolean} hasFeed
 */
function open(types, hasFeed) {
  const starts = { feed: startFeed, console: () => startOverview(types) };
  const started = new Set();
  const route = () => {
    const [view, query] = location.hash.slice(1).split(/\?(.*)/s);
    const showSubject = SUBJECTS.get(view);
    const shown = hasFeed && !showSubject && view !== "console" ? "feed" : "console";
    for (const each of Object.keys(starts)) {
      byId(each).hidden = each !== shown;
    }
    for (const each of ["feed", "console", "blocks"]) {
      byId(`${each}-link`).ariaCurrent = each === (view === "blocks" ? view : shown) ? "page" : null;
    }
    byId("overview").hidden = !!showSubject;
    byId("subject").replaceChildren();
    document.title = "Plaudit";
    refreshMarks();
    if (!started.has(shown)) starts[shown]();
    started.add(shown);
    showSubject?.(new URLSearchParams(query));
  };
  byId("feed-link").hidden = !hasFeed;
  byId("blocks-link").hidden = !mayModerate();
  byId("sign-out").hidden = !key.get();
  startSearch();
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
    key.rights = await call("key");
    const types = key.rights.may.includes("metrics") ? (await call("status")).types : (key.rights.types ?? []);
    byId("page-error").textContent = "";
    open(types, await offersFeed());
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
byId("key").oninput = () => (byId("key-error").textContent = "");
byId("sign-out").onclick = () => {
  key.forget();
  location.reload();
};
connect();
