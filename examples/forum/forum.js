// What the forum knows and does. It stores users, posts and notifications. Every vote and rank is Plaudit's.
/** @import { Plaudit } from "./plaudit.js" */

/** @typedef {{name: string, isStaff: boolean}} User Staff moderate, and are in the private group. */
/** @typedef {{id: string, author: string, group: string, text: string, topic?: string, deleted?: boolean}} Post */

/** @type {Record<string, {isPrivate?: boolean, hasStars?: boolean}>} */
export const GROUPS = { general: {}, books: { hasStars: true }, staff: { isPrivate: true } };

/** @param {User} [reader] */
export const groupsOf = (reader) => Object.keys(GROUPS).filter((name) => !GROUPS[name].isPrivate || reader?.isStaff);

/** A post is one resource for each of its buttons, all with its id. Karma goes to the first. */
export const typesOf = (/** @type {Post} */ post) =>
  post.topic ? ["comment"] : ["topic", "emoji", ...(GROUPS[post.group].hasStars ? ["stars"] : [])];

export class Forum {
  /** @type {Map<string, User>} */
  users = new Map();
  /** @type {Map<string, Post>} A comment is a post with a `topic`. */
  posts = new Map();
  /** @type {Map<string, {user: string, text: string}>} By `eventId`, so a delivery that is repeated adds none. */
  notifications = new Map();
  #lastId = 0;

  /** @param {Plaudit} plaudit */
  constructor(plaudit) {
    this.plaudit = plaudit;
  }

  /** Lists are read with this token, so Plaudit leaves out what the reader may not see. Visitors share one. */
  tokenOf(/** @type {User | undefined} */ reader) {
    const scopes = groupsOf(reader).filter((name) => GROUPS[name].isPrivate);
    return this.plaudit.tokenOf(reader?.name ?? "forum:visitor", scopes);
  }

  /**
   * Signs up a name that is new.
   * @param {string} name
   * @param {{user: string, token: string}} [guest] whom this browser has voted as
   */
  async signIn(name, guest) {
    if (guest) await this.plaudit.adoptGuest(guest, name);
    if (!this.users.has(name)) this.users.set(name, { name, isStaff: false });
  }

  /** Plaudit has a post's scope before any reader has its id. */
  async publish(/** @type {Omit<Post, "id">} */ draft, createdAt = new Date()) {
    const post = { ...draft, id: String(++this.#lastId) };
    const scope = GROUPS[post.group].isPrivate ? post.group : null;
    await this.#describe(post, { owner: post.author, parent: post.topic ?? post.group, scope, createdAt });
    this.posts.set(post.id, post);
    return post;
  }

  /** @type {(post: Post, deleted: boolean) => Promise<void>} */
  setDeleted = async (post, deleted) => {
    await this.#describe(post, { trashed: deleted });
    post.deleted = deleted;
  };

  /** @type {(reader?: User, group?: string) => Promise<Post[]>} */
  hotTopics = (reader, group) => this.#ranked(reader, `topic?by=hot${group ? `&parent=${group}` : ""}`);

  /** @type {(reader: User | undefined, topic: Post) => Promise<Post[]>} */
  bestComments = (reader, topic) => this.#ranked(reader, `comment?by=best&parent=${topic.id}`);

  /** @type {(user: User) => Promise<number>} */
  karma = async ({ name }) => (await this.plaudit.call("GET", `users/${name}?type=topic&type=comment`)).score;

  /** @type {(reader?: User) => Promise<{user: string, score: number}[]>} */
  leaders = async (reader) => (await this.#read(reader, "top/topic/owners?window=7d&limit=5&fresh=true")).items;

  /** @param {{eventId: string, id: string, user: string, owner: string, reaction: string}[]} changes */
  notify(changes) {
    for (const { eventId, id, user, owner, reaction } of changes) {
      const post = this.posts.get(id);
      const who = this.users.has(user) ? user : "A guest";
      // A webhook names those who voted down, too. The author must not learn of them.
      if (post && reaction === "up")
        this.notifications.set(eventId, { user: owner, text: `${who} liked “${post.text}”` });
    }
  }

  /** @type {(post: Post, attributes: object) => Promise<void>} */
  #describe = (post, attributes) =>
    this.plaudit.batch(typesOf(post).map((type) => ({ op: "set", type, id: post.id, ...attributes })));

  /** @type {(reader: User | undefined, path: string) => Promise<{items: any[]}>} */
  #read = (reader, path) => this.plaudit.call("GET", path, { token: this.tokenOf(reader) });

  /** @type {(reader: User | undefined, query: string) => Promise<Post[]>} */
  #ranked = async (reader, query) =>
    (await this.#read(reader, `ranking/${query}&limit=100`)).items.flatMap(({ id }) => this.posts.get(id) ?? []);
}
