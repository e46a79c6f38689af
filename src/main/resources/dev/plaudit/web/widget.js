// Plaudit's <plaudit-like> and <plaudit-likers>. The shapes named in the comments are in api.d.ts.
(() => {
  "use strict";
  if (customElements.get("plaudit-like")) return;

  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const api = new URL("v1/", script.src).href;
  const MAX_LOOKUP = 100;
  const MAX_WATCHED = 500;

  // ---- The service

  class Problem extends Error {
    constructor({ status = 0, code = "unavailable", detail = "the service cannot be reached" } = {}) {
      super(detail);
      this.status = status;
      this.code = code;
    }
  }

  /** @type {(method: string, path: string, token?: string, body?: object) => Promise<any>} */
  const call = async (method, path, token, body) => {
    const response = await fetch(api + path, {
      method,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10_000),
      // A like outlives the page that the reader leaves straight after.
      keepalive: method === "PUT" || method === "DELETE",
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    if (response?.status === 401 && token && token === guest?.token) keepGuest(null);
    throw new Problem(answer ?? {});
  };

  /** @type {Map<string, Promise<Api.Type>>} */
  const types = new Map();

  /** @type {(name: string) => Promise<Api.Type>} */
  const typeOf = (name) => {
    const type = types.get(name) ?? call("GET", `types/${encodeURIComponent(name)}`);
    types.set(name, type);
    type.catch(() => types.delete(name));
    return type;
  };

  // ---- The viewer: one for the whole page

  /** @type {Api.Viewer} */
  const NOBODY = {};
  const named = { token: script.dataset.token, user: script.dataset.user };
  const guestKey = `plaudit-guest ${api}`;
  let guest = storedGuest();
  let viewer = NOBODY;
  /** @type {Promise<void> | null} */
  let joining = null;

  /** @returns {Api.Viewer | null} */
  function storedGuest() {
    try {
      return JSON.parse(localStorage[guestKey]);
    } catch {
      return null;
    }
  }

  /** @param {Api.Viewer | null} next */
  function keepGuest(next) {
    guest = next;
    try {
      localStorage[guestKey] = JSON.stringify(next);
    } catch {
      // Where storage is blocked, a guest lasts as long as the page.
    }
    identify();
  }

  /** @type {(token?: string) => string | undefined} */
  const subject = (token = "") => {
    try {
      const claims = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
      return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (c) => c.charCodeAt(0)))).sub?.toString();
    } catch {
      return undefined;
    }
  };

  function identify() {
    const { token, user } = named;
    const next = token || user ? { token, user: subject(token) ?? user } : (guest ?? NOBODY);
    if (next.token === viewer.token && next.user === viewer.user) return;
    if (viewer.user && next.user !== viewer.user) resources.forEach((resource) => resource.forgetViewer());
    viewer = next;
    hangUp();
    catchUp();
  }

  /** @type {(type?: Api.Type) => Api.Viewer} A guest is nobody to a type that takes no guests. */
  const viewerOf = (type) => (viewer === guest && !type?.guests ? NOBODY : viewer);

  /** @param {Api.Type} type */
  async function liker(type) {
    if (viewer === NOBODY && type.guests) {
      await (joining ??= call("POST", "guests")
        .then(keepGuest)
        .finally(() => (joining = null)));
    }
    const { user, token } = viewerOf(type);
    if (!user) throw new Problem({ status: 401, code: "unauthorized", detail: "a like needs a user's token" });
    return { user, token };
  }

  // ---- Resources: what all elements that show one share

  /** @type {Map<string, Resource>} */
  const resources = new Map();
  /** @type {(resource: Api.Ref) => string} */
  const keyOf = ({ type, id }) => `${type}/${encodeURIComponent(id)}`;
  /** @type {(resource: Api.Ref) => Api.Ref} */
  const refOf = ({ type, id }) => ({ type, id });
  const otherTabs = new BroadcastChannel(api);

  class Resource {
    /** @type {Set<View>} */
    views = new Set();
    /** @type {Api.Type | undefined} */
    rules;
    /** @type {Api.Summary | undefined} */
    summary;
    /** @type {Api.Summary | undefined} The newest summary that speaks of the viewer. */
    own;
    /** @type {{reaction: string | null, others: number} | undefined} What the viewer asked for, until it is answered. */
    intent;
    readable = false;

    /** @param {Api.Ref} ref */
    constructor({ type, id }) {
      this.type = type;
      this.id = id;
    }

    get reaction() {
      return this.intent ? this.intent.reaction : (this.own?.reaction ?? null);
    }

    // Live counts wait while a write is out: one that already holds it would count the viewer twice.
    get count() {
      return this.intent ? this.intent.others + Number(this.reaction !== null) : (this.summary?.count ?? NaN);
    }

    /** @type {(summary: Api.Summary, user?: string) => void} Answers race, so the version decides. */
    learn(summary, user) {
      if (summary.version >= (this.summary?.version ?? 0)) this.summary = summary;
      if (user && user === viewer.user && summary.version >= (this.own?.version ?? 0)) this.own = summary;
      this.render();
    }

    forgetViewer() {
      this.own = this.intent = undefined;
      this.render();
    }

    render() {
      this.views.forEach((view) => view.render(this));
    }

    /**
     * One write is out at a time, so the last state asked for is the last one written.
     * @param {string | null} reaction null unlikes, and "" is the type's first
     * @returns {Promise<Api.Summary | undefined>} nothing, if an earlier call carries this one
     */
    async ask(reaction) {
      const busy = this.intent;
      const intent = (this.intent ??= { reaction, others: this.count - Number(this.reaction !== null) });
      intent.reaction = reaction;
      this.render();
      if (busy) return;
      let outcome;
      do {
        reaction = intent.reaction;
        outcome = await this.write(reaction).catch((problem) => problem);
        if (this.intent !== intent) return;
      } while (reaction !== intent.reaction);
      this.intent = undefined;
      this.render();
      if (!(outcome instanceof Error)) return outcome;
      // A write with no answer may still have happened.
      lookUp(this);
      throw outcome;
    }

    /** @param {string | null} reaction */
    async write(reaction) {
      const type = await typeOf(this.type);
      const { user, token } = await liker(type);
      const path = `resources/${keyOf(this)}/likes/${encodeURIComponent(user)}`;
      const summary = await (reaction === null
        ? call("DELETE", path, token)
        : call("PUT", path, token, { reaction: reaction || type.reactions[0] }));
      this.learn(summary, user);
      otherTabs.postMessage(summary);
      return summary;
    }
  }

  /**
   * Gathers items into few calls. The first goes at once; the rest wait for it, and then for the pause.
   * @type {<T>(pause: number, send: (items: T[]) => Promise<unknown>) => (item: T) => Promise<void>}
   */
  const batched = (pause, send) => {
    const waiting = new Set();
    let running = false;
    return async (item) => {
      waiting.add(item);
      if (running) return;
      running = true;
      for (let wait = 0; waiting.size; wait = pause) {
        await new Promise((wake) => setTimeout(wake, wait));
        const items = [...waiting].slice(0, MAX_LOOKUP);
        items.forEach((sent) => waiting.delete(sent));
        await send(items).catch(reportError);
      }
      running = false;
    };
  };

  /** @type {(resource: Resource, problem: Problem) => void} */
  const failed = (resource, problem) => {
    resource.readable = false;
    if (problem.status === 429 || problem.code === "unavailable") retryLater();
    // Without public reads a visitor sees no count, and that is no fault.
    if (problem.status !== 401 || viewerOf(resource.rules) !== NOBODY) {
      resource.views.forEach((view) => view.report(problem));
    }
  };

  /** @type {(batch: Resource[], as: Api.Viewer) => Promise<void>} */
  const read = async (batch, as) => {
    if (!batch.length) return;
    try {
      const { items } = await call("POST", "lookup", as.token, { resources: batch.map(refOf), viewer: as.user });
      batch.forEach((resource, i) => {
        resource.readable = true;
        resource.learn(items[i], as.user);
      });
    } catch (error) {
      const problem = /** @type {Problem} */ (error);
      // One bad id must not blank the others, so halve the batch until it stands alone.
      if (problem.status === 400 && batch.length > 1) {
        await Promise.all([read(batch.splice(batch.length / 2), as), read(batch, as)]);
      } else {
        batch.forEach((resource) => failed(resource, problem));
      }
    }
  };

  const lookUp = batched(0, async (/** @type {Resource[]} */ batch) => {
    /** @type {Map<Api.Viewer, Resource[]>} */
    const groups = new Map();
    const sorted = batch.map(async (resource) => {
      try {
        const as = viewerOf((resource.rules = await typeOf(resource.type)));
        groups.set(as, [...(groups.get(as) ?? []), resource]);
        resource.render();
      } catch (problem) {
        failed(resource, /** @type {Problem} */ (problem));
      }
    });
    await Promise.all(sorted);
    await Promise.all([...groups].map(([as, group]) => read(group, as)));
    watch();
  });

  // ---- The socket. It follows a lookup that worked, so every recovery begins with one.

  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {Map<string, Api.Ref> | undefined} Unset until the socket may subscribe. */
  let watched;
  let failures = 0;
  let retry = 0;
  let heartbeat = 0;

  /** @param {object} frame */
  const send = (frame) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(frame));

  function watch() {
    const wanted = new Map([...resources].filter(([, resource]) => resource.readable).slice(-MAX_WATCHED));
    if (!wanted.size) return hangUp();
    if (!socket) connect();
    if (!watched) return;
    for (const [op, these, but] of /** @type {const} */ ([
      ["unsubscribe", watched, wanted],
      ["subscribe", wanted, watched],
    ])) {
      const refs = [...these].filter(([key]) => !but.has(key)).map(([, ref]) => refOf(ref));
      // A frame for each type, since rights go by type and a refusal takes the whole frame.
      new Set(refs.map((ref) => ref.type)).forEach((type) =>
        send({ op, resources: refs.filter((ref) => ref.type === type) }),
      );
    }
    watched = wanted;
  }

  function connect() {
    let heard = true;
    const lost = () => {
      hangUp();
      retryLater();
    };
    socket = new WebSocket(`${api.replace("http", "ws")}live`);
    socket.onclose = lost;
    socket.onopen = () => send({ op: viewer.token ? "auth" : "ping", token: viewer.token, ref: "hello" });
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      heard = true;
      if (frame.event === "count") {
        failures = 0;
        resources.get(keyOf(frame))?.learn(frame);
      } else if (frame.ref === "hello") {
        watched = new Map();
        watch();
      }
    };
    // A page cannot see the server's own pings, and a dead connection may never close.
    heartbeat = setInterval(() => {
      if (!heard) return lost();
      heard = false;
      send({ op: "ping" });
    }, 20_000);
  }

  function hangUp() {
    clearInterval(heartbeat);
    if (socket) socket.onclose = null;
    socket?.close();
    socket = watched = undefined;
  }

  // The jitter keeps every reader from coming back in the same instant.
  function retryLater() {
    retry ||= setTimeout(catchUp, Math.min(500 * 2 ** failures++, 15_000) * (0.5 + Math.random()));
  }

  function catchUp() {
    clearTimeout(retry);
    retry = 0;
    resources.forEach(lookUp);
  }

  // ---- The elements

  /** @type {Record<string, Record<string, string>>} */
  const WORDS = {
    en: {
      like: "Like",
      pick: "Choose a reaction",
      failed: "Not saved. Try again.",
      "sign-in": "Sign in to like this.",
      "slow-down": "Too fast. Try again soon.",
      now: "just now",
      more: "# more",
      guest: "Guest",
    },
    zh: {
      like: "赞",
      pick: "选择表情",
      failed: "未保存，请重试。",
      "sign-in": "请先登录。",
      "slow-down": "操作太快，请稍后再试。",
      now: "刚刚",
      more: "还有 # 人",
      guest: "访客",
    },
  };
  /** @type {Record<string, string>} */
  const ICONS = { love: "😍", laugh: "😂", haha: "😂", wow: "😮", sad: "😢", angry: "😠", clap: "👏", fire: "🔥" };
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const UNITS = [
    ["year", 525_600],
    ["month", 43_200],
    ["day", 1440],
    ["hour", 60],
    ["minute", 1],
  ];

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
:host { --accent: var(--plaudit-accent, #e5325f); --tint: color-mix(in srgb, var(--accent) 12%, transparent);
  --line: var(--plaudit-border, #8886); --radius: var(--plaudit-radius, 1.3em); position: relative; display: block }
:host(plaudit-like) { display: inline-flex; gap: .3em; align-items: center; vertical-align: middle }
:host([hidden]), [hidden], [part=count]:empty { display: none !important }
button { display: inline-flex; gap: .4em; align-items: center; justify-content: center; min-height: 2.4em; padding: 0 .8em;
  border: 1px solid var(--line); border-radius: var(--radius); background: var(--plaudit-background, none);
  color: inherit; font: inherit; white-space: nowrap; cursor: pointer; touch-action: manipulation }
button:hover { background: #8882 }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
[aria-pressed=true], [aria-checked=true] { --fill: currentColor; --line: var(--accent); background: var(--tint) }
[part=icon] { display: inline-flex; line-height: 1 }
[part=icon]::before { content: var(--icon) }
svg { width: 1.2em; height: 1.2em; fill: var(--fill, none); stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
[aria-pressed=true] svg, [part=picker] svg, li svg { color: var(--accent); fill: currentColor }
[part=count] { font-weight: 600; font-variant-numeric: tabular-nums }
[part=toggle], [part=reaction], [part=more] { --line: transparent; padding: 0 .6em }
[part=picker], [part=message]:not(:empty) { position: absolute; z-index: 9; top: calc(100% + .4em); left: 0;
  width: max-content; max-width: min(24em, 88vw); border: 1px solid var(--line); border-radius: var(--radius);
  background: var(--plaudit-surface, Canvas); color: var(--plaudit-surface-text, CanvasText); box-shadow: 0 .4em 1.2em #0003 }
[part=picker] { display: flex; flex-wrap: wrap; padding: .25em }
[part=message]:not(:empty) { padding: .4em .9em; font-size: .9em }
ol { margin: 0; padding: 0; list-style: none }
li { display: flex; gap: .6em; align-items: center; padding: .3em .6em; border-radius: calc(var(--radius) / 2) }
[part~=newest] { background: var(--tint); font-weight: 600 }
[part=avatar] { position: relative; display: grid; flex: none; place-items: center; width: 2em; height: 2em; overflow: hidden;
  border-radius: 50%; background: oklch(52% .11 var(--hue)); color: #fff; font-size: .85em; font-weight: 600 }
img { position: absolute; width: 100%; height: 100%; object-fit: cover }
bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
time { margin-inline-start: auto; font-weight: 400; white-space: nowrap }
time, small, [part=more] { font-size: .85em; opacity: .8 }
@media (forced-colors: active) { [aria-checked=true] { text-decoration: underline } }`);

  /** @type {(tag: string, attributes?: Record<string, string>, ...children: (Node | string)[]) => HTMLElement} */
  const h = (tag, attributes = {}, ...children) => {
    const element = document.createElement(tag);
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    element.append(...children);
    return element;
  };

  /** @param {string} outline */
  const drawing = (outline) => {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", outline);
    svg.append(path);
    return svg;
  };

  /** @type {(reaction: string, host: Element) => HTMLElement} */
  const icon = (reaction, host) => {
    const element = h("span", { part: "icon", "aria-hidden": "true" });
    const themed = `--plaudit-icon-${reaction}`;
    if (reaction === "like" && !getComputedStyle(host).getPropertyValue(themed)) {
      element.append(drawing("M12 21 4 13a5.4 5.4 0 0 1 8-7.2A5.4 5.4 0 0 1 20 13z"));
    } else {
      element.style.setProperty(
        "--icon",
        `var(${themed}, "${Object.hasOwn(ICONS, reaction) ? ICONS[reaction] : reaction}")`,
      );
    }
    return element;
  };

  /** @type {(element: Element, frames: PropertyIndexedKeyframes) => unknown} */
  const animate = (element, frames) =>
    matchMedia("(prefers-reduced-motion: reduce)").matches ||
    element.animate(frames, { duration: 400, easing: "ease-out" });

  class View extends HTMLElement {
    static observedAttributes = ["type", "resource", "token", "user", "limit", "order"];
    root = this.attachShadow({ mode: "open" });
    /** @type {Resource | undefined} */
    shown;

    connectedCallback() {
      const canonical = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=canonical]"));
      const id = this.getAttribute("resource") ?? canonical?.href ?? location.origin + location.pathname;
      const ref = { type: this.getAttribute("type") ?? "page", id };
      const resource = resources.get(keyOf(ref)) ?? new Resource(ref);
      if (resource !== this.shown) this.disconnectedCallback();
      if (!resources.has(keyOf(ref))) lookUp(resource);
      resources.set(keyOf(ref), (this.shown = resource));
      resource.views.add(this);
      this.root.adoptedStyleSheets = [sheet];
      this.render(resource);
    }

    disconnectedCallback() {
      const resource = this.shown;
      this.shown = undefined;
      resource?.views.delete(this);
      // Later, so that an element which is only moved or redrawn keeps its state.
      setTimeout(
        () =>
          resource &&
          !resource.views.size &&
          resources.get(keyOf(resource)) === resource &&
          resources.delete(keyOf(resource)) &&
          watch(),
      );
    }

    /** @type {(name: string, old: string | null, value: string | null) => void} */
    attributeChangedCallback(name, old, value) {
      if (name === "token" || name === "user") {
        named[name] = value || undefined;
        identify();
      } else if (this.shown && old !== value) {
        this.connectedCallback();
      }
    }

    get locale() {
      try {
        return new Intl.Locale(this.closest("[lang]")?.getAttribute("lang") ?? document.documentElement.lang);
      } catch {
        return new Intl.Locale("en");
      }
    }

    /** @param {string} key */
    word(key) {
      return (
        this.getAttribute(`text-${key}`) ??
        script.getAttribute(`data-text-${key}`) ??
        (WORDS[this.locale.language] ?? WORDS.en)[key] ??
        key
      );
    }

    /** @type {(name: string, detail: object) => boolean} */
    emit(name, detail) {
      return this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable: true }));
    }

    /** @type {(problem: Problem, during?: string) => boolean} */
    report({ status, code, message }, during = "read") {
      if (status >= 400 && status < 500) console.warn(`Plaudit: ${message}`, this);
      return this.emit("plaudit-error", { status, code, detail: message, during });
    }

    /** @type {(resource: Resource) => void} */
    render() {}
  }

  class LikeButton extends View {
    #icon = h("span");
    #label = h("span", { part: "label" });
    #count = h("span", { part: "count" });
    #button = h("button", { part: "button" }, this.#icon, this.#label, " ", this.#count);
    #toggle = h("button", { part: "toggle", "aria-haspopup": "menu" }, drawing("m6 9 6 6 6-6"));
    #picker = h("div", { part: "picker", role: "menu" });
    #message = h("span", { part: "message", role: "alert" });
    #fade = 0;

    constructor() {
      super();
      this.root.append(this.#button, this.#toggle, this.#picker, this.#message);
      this.#open(false);
      this.#button.onclick = () => this.#ask(this.shown?.reaction === null ? "" : null);
      this.#toggle.onclick = () => this.#open(Boolean(this.#picker.hidden));
      this.#picker.onkeydown = (event) => this.#steer(event);
      // Safari gives a pressed button no focus, which would close the picker under the pointer.
      this.#picker.onmousedown = this.#toggle.onmousedown = (event) => event.preventDefault();
      this.#picker.addEventListener("focusout", ({ relatedTarget }) => {
        if (!this.#picker.contains(/** @type {Node} */ (relatedTarget))) this.#open(false);
      });
    }

    get #choices() {
      return /** @type {HTMLElement[]} */ ([...this.#picker.children]);
    }

    /** @param {Resource} resource */
    render({ reaction, count, rules, summary }) {
      const reactions = rules?.reactions ?? ["like"];
      const face = reaction || reactions[0];
      const numbers = new Intl.NumberFormat(this.locale, { notation: count < 10_000 ? "standard" : "compact" });
      this.#button.ariaPressed = String(reaction !== null);
      this.#icon.style.display = "flex";
      this.#icon.replaceChildren(icon(face, this));
      this.#label.textContent = this.#name(face);
      this.#count.textContent = isNaN(count) ? "" : numbers.format(count);
      this.#toggle.hidden = reactions.length < 2;
      this.#toggle.ariaLabel = this.#picker.ariaLabel = this.word("pick");
      if (String(this.#choices.map((choice) => choice.id)) !== String(reactions)) {
        this.#picker.replaceChildren(...reactions.map((name) => this.#choice(name)));
      }
      for (const choice of this.#choices) {
        const tally = summary?.reactions[choice.id];
        choice.children[1].textContent = typeof tally === "number" ? numbers.format(tally) : "";
        choice.ariaLabel = `${(choice.title = this.#name(choice.id))} ${choice.textContent}`;
        choice.ariaChecked = String(reaction !== null && choice.id === face);
      }
    }

    /** @param {string} reaction */
    #name(reaction) {
      const word = this.word(reaction);
      return word === reaction ? word[0].toUpperCase() + word.slice(1) : word;
    }

    /** @param {string} id */
    #choice(id) {
      const choice = h(
        "button",
        { id, part: "reaction", role: "menuitemradio", tabindex: "-1" },
        icon(id, this),
        h("small"),
      );
      choice.onclick = () => {
        this.#button.focus();
        this.#ask(choice.ariaChecked === "true" ? null : id);
      };
      return choice;
    }

    /** @param {boolean} open */
    #open(open) {
      this.#toggle.ariaExpanded = String(open);
      this.#picker.hidden = !open;
      if (!open) return;
      this.#say("");
      this.#keepOnScreen(this.#picker);
      (this.#choices.find((choice) => choice.ariaChecked === "true") ?? this.#choices[0]).focus();
    }

    /** @param {KeyboardEvent} event */
    #steer(event) {
      const at = this.#choices.indexOf(/** @type {HTMLElement} */ (event.target));
      const to = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: -1 }[
        event.key
      ];
      const target =
        event.key === "Escape" ? this.#toggle : to !== undefined && this.#choices.at(to % this.#choices.length);
      if (!target) return;
      event.preventDefault();
      target.focus();
    }

    /** @param {string | null} reaction */
    async #ask(reaction) {
      this.#say("");
      if (reaction !== null) animate(this.#icon, { scale: [0.4, 1.5, 1], rotate: ["-20deg", "8deg", "0deg"] });
      try {
        const summary = await this.shown?.ask(reaction);
        if (summary) this.emit("plaudit-change", summary);
      } catch (error) {
        const problem = /** @type {Problem} */ (error);
        const key = { 401: "sign-in", 429: "slow-down" }[problem.status] ?? "failed";
        if (this.report(problem, "write")) this.#say(this.word(key));
      }
    }

    /** @param {string} text */
    #say(text) {
      clearTimeout(this.#fade);
      this.#message.textContent = text;
      if (!text) return;
      this.#keepOnScreen(this.#message);
      this.#fade = setTimeout(() => this.#say(""), 8000);
    }

    /** @param {HTMLElement} popup */
    #keepOnScreen(popup) {
      const room = document.documentElement.clientWidth - this.getBoundingClientRect().left - 8;
      popup.style.left = `${Math.min(0, room - popup.offsetWidth)}px`;
    }
  }

  const listLikers = batched(1000, async (/** @type {Likers[]} */ lists) => {
    const { token } = viewer;
    // Rights go by type, so a private one is refused by itself.
    /** @type {(list: Likers) => string} */
    const kind = (list) => JSON.stringify([list.shown?.type, list.query]);
    const asked = [...new Set(lists.map(kind))].map(async (key) => {
      const group = lists.filter((list) => list.shown && kind(list) === key);
      if (!group.length) return;
      const refs = group.map((list) => refOf(/** @type {Resource} */ (list.shown)));
      try {
        const { items } = await call("POST", "lookup", token, { resources: refs, likers: group[0].query });
        group.forEach((list, i) => token === viewer.token && list.show(items[i]));
      } catch (problem) {
        group.forEach((list) => list.refused(/** @type {Problem} */ (problem)));
      }
    });
    await Promise.all(asked);
  });

  class Likers extends View {
    #list = h("ol", { part: "list" });
    #more = h("button", { part: "more", hidden: "" });
    /** @type {Map<string, HTMLElement>} */
    #rows = new Map();
    #extra = 0;
    #asked = "";
    /** @type {string | null} The token that may not read this list. */
    #barred = null;

    constructor() {
      super();
      this.root.append(this.#list, this.#more);
      this.#more.onclick = () => {
        this.#extra += 20;
        listLikers(this);
      };
    }

    get query() {
      const limit = Math.min((Number(this.getAttribute("limit")) || 5) + this.#extra, MAX_LOOKUP);
      return { limit, order: this.getAttribute("order") ?? "newest" };
    }

    /** @param {Resource} resource */
    render({ type, id, summary, readable }) {
      const state = JSON.stringify([type, id, summary?.version, viewer.token, this.query]);
      if (!readable || document.hidden || state === this.#asked || this.#barred === type + viewer.token) return;
      this.#asked = state;
      listLikers(this);
    }

    /** @param {Problem} problem */
    refused(problem) {
      this.#asked = "";
      if (problem.status === 401 || problem.status === 403) {
        this.#barred = `${this.shown?.type}${viewer.token}`;
        this.#list.replaceChildren();
        this.#more.hidden = true;
      } else if (problem.status !== 400) {
        retryLater();
      }
      this.report(problem);
    }

    /** @param {Api.Summary & {likers: Api.Liker[]}} item */
    show({ likers, count }) {
      const { limit, order } = this.query;
      const known = this.#rows;
      const newest = order === "newest" ? 0 : count - 1;
      this.#rows = new Map(likers.map((liker, i) => [liker.user, this.#row(liker, i === newest)]));
      this.#list.replaceChildren(...this.#rows.values());
      this.#rows.forEach(
        (row, user) => known.size && !known.has(user) && animate(row, { opacity: [0, 1], translate: ["0 -.6em", "0"] }),
      );
      this.#more.hidden = count <= likers.length;
      this.#more.ariaDisabled = String(limit === MAX_LOOKUP);
      this.#more.textContent = this.word("more").replace("#", (count - likers.length).toLocaleString(this.locale));
      this.tick();
    }

    /** @type {(liker: Api.Liker, newest: boolean) => HTMLElement} */
    #row({ user, reaction, likedAt, profile }, newest) {
      const name = profile?.name ?? (user.startsWith("guest:") ? this.word("guest") : user);
      const avatar = h("span", { part: "avatar", "aria-hidden": "true" }, [...name][0].toUpperCase());
      avatar.style.setProperty("--hue", String([...user].reduce((hue, c) => (hue * 37 + c.charCodeAt(0)) % 360, 0)));
      if (profile?.avatarUrl) {
        const image = avatar.appendChild(h("img", { alt: "", referrerpolicy: "no-referrer", src: profile.avatarUrl }));
        image.onerror = () => image.remove();
      }
      const mark = h("span", { role: "img", "aria-label": this.word(reaction) }, icon(reaction, this));
      const time = h("time", { part: "time", datetime: likedAt, title: new Date(likedAt).toLocaleString(this.locale) });
      return h("li", { part: newest ? "liker newest" : "liker" }, avatar, h("bdi", { part: "name" }, name), mark, time);
    }

    tick() {
      const format = new Intl.RelativeTimeFormat(this.locale, { numeric: "auto" });
      const now = WORDS[this.locale.language] ? this.word("now") : format.format(0, "second");
      for (const time of this.#list.querySelectorAll("time")) {
        const minutes = (Date.now() - Date.parse(time.dateTime)) / 60_000;
        const unit = UNITS.find(([, length]) => minutes >= length);
        time.textContent = unit ? format.format(-Math.floor(minutes / unit[1]), unit[0]) : now;
      }
    }
  }

  // ---- Start, once the page is parsed: all its elements then join the first lookup.

  function start() {
    if (customElements.get("plaudit-like")) return;
    identify();
    customElements.define("plaudit-like", LikeButton);
    customElements.define("plaudit-likers", Likers);
    otherTabs.onmessage = ({ data }) => resources.get(keyOf(data))?.learn(data, data.user);
    addEventListener("storage", ({ key }) => key === guestKey && keepGuest(storedGuest()));
    addEventListener("online", catchUp);
    document.addEventListener("visibilitychange", () => document.hidden || catchUp());
    setInterval(
      () => resources.forEach(({ views }) => views.forEach((view) => view instanceof Likers && view.tick())),
      15_000,
    );
  }

  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
})();
