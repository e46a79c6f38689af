import { call, path } from "./service.js";

/** Declared by `plaudit dev`. It and the users' prefix keep the samples apart from anything that a user brings. */
export const SAMPLE_TYPE = "plaudit_sample";

/** @param {string} name */
const sampleUser = (name) => ({
  id: `${SAMPLE_TYPE}:${name.toLowerCase()}`,
  name,
  avatarUrl: new URL(`faces.svg#${name.toLowerCase()}`, import.meta.url).href,
});

export const USERS = ["Otter", "Fox", "Panda", "Owl", "Koala"].map(sampleUser);
/** The user in the curl example. */
export const TERMINAL = sampleUser("Terminal");

const [otter, fox, panda, owl, koala] = USERS;

/** @type {{id: string, author: typeof otter, text: string, likes: [typeof otter, string, minutesAgo: number][]}[]} */
export const POSTS = [
  {
    id: "bamboo",
    author: panda,
    text: "Fourteen hours of bamboo today. Some call it a rut. I call it focus.",
    likes: [
      [koala, "love", 190],
      [owl, "like", 47],
      [fox, "laugh", 5],
    ],
  },
  {
    id: "night-shift",
    author: owl,
    text: "Deployed at 3 a.m. and nobody noticed. Best release of my life.",
    likes: [
      [panda, "like", 1600],
      [otter, "clap", 320],
      [koala, "wow", 130],
      [fox, "clap", 26],
    ],
  },
  { id: "pebble", author: otter, text: "Found the perfect pebble. Not taking questions at this time.", likes: [] },
];

/**
 * Writes the samples when the feed is first opened, so a `dev` that is only used through its API holds none.
 * The profiles go last and mark it done; a second window that races the first only repeats safe writes.
 */
export async function writeSamples() {
  const { profile } = await call(path`users/${TERMINAL.id}`);
  if (!profile) await apply(firstLikes());
  // The pictures' addresses hold the port, which may differ from the last run's.
  if (profile?.avatarUrl !== TERMINAL.avatarUrl) {
    await apply([...USERS, TERMINAL].map(({ id, name, avatarUrl }) => ({ op: "profile", user: id, name, avatarUrl })));
  }
}

function firstLikes() {
  return POSTS.flatMap(({ id, author, likes }) => [
    { op: "owner", type: SAMPLE_TYPE, id, owner: author.id },
    ...likes.map(([user, reaction, minutesAgo]) => {
      const likedAt = new Date(Date.now() - minutesAgo * 60_000).toISOString();
      return { op: "like", type: SAMPLE_TYPE, id, user: user.id, reaction, likedAt };
    }),
  ]);
}

/** @param {object[]} ops */
async function apply(ops) {
  /** @type {{results: {error?: {detail: string}}[]}} */
  const { results } = await call("batch", { ops, source: "import" });
  const refused = results.find((result) => result.error);
  if (refused) throw new Error(refused.error?.detail);
}
