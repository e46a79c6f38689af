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

/** @typedef {[user: typeof otter, reaction: string, minutesAgo: number, amount?: number]} SampleLike */

/** @type {{type: string, id: string, author: typeof otter, text: string, likes: SampleLike[]}[]} Of each form. */
export const POSTS = [
  {
    type: SAMPLE_TYPE,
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
    type: `${SAMPLE_TYPE}_emoji`,
    id: "night-shift",
    author: owl,
    text: "Deployed at 3 a.m. and nobody noticed. Best release of my life.",
    likes: [
      [panda, "tada", 1600],
      [koala, "tada", 130],
      [koala, "eyes", 130],
      [fox, "fire", 26],
    ],
  },
  {
    type: `${SAMPLE_TYPE}_votes`,
    id: "hens",
    author: fox,
    text: "Proposal: I take over the night watch at the henhouse.",
    likes: [
      [owl, "down", 75],
      [koala, "up", 40],
      [panda, "down", 12],
    ],
  },
  {
    type: `${SAMPLE_TYPE}_claps`,
    id: "nap",
    author: koala,
    text: "Stayed awake for a whole meeting.",
    likes: [
      [panda, "clap", 95, 21],
      [owl, "clap", 8, 6],
    ],
  },
  {
    type: `${SAMPLE_TYPE}_stars`,
    id: "dam",
    author: otter,
    text: "My review of the new dam: solid work, poor slides.",
    likes: [
      [fox, "like", 300, 5],
      [panda, "like", 64, 4],
      [koala, "like", 19, 2],
    ],
  },
  {
    type: SAMPLE_TYPE,
    id: "pebble",
    author: otter,
    text: "Found the perfect pebble. Not taking questions at this time.",
    likes: [],
  },
];

/**
 * Writes the samples when the feed is first opened, so a `dev` that is only used through its API holds none.
 * A post's owner marks it as written; a second window that races the first only repeats safe writes.
 */
export async function writeSamples() {
  const summaries = await Promise.all(POSTS.map(({ type, id }) => call(path`resources/${type}/${id}`)));
  const unwritten = POSTS.filter((post, i) => !summaries[i].owner);
  if (unwritten.length) await apply(unwritten.flatMap(firstLikes));
  const { profile } = await call(path`users/${TERMINAL.id}`);
  // The pictures' addresses hold the port, which may differ from the last run's.
  if (profile?.avatarUrl !== TERMINAL.avatarUrl) {
    await apply([...USERS, TERMINAL].map(({ id, name, avatarUrl }) => ({ op: "profile", user: id, name, avatarUrl })));
  }
}

/** @param {(typeof POSTS)[0]} post */
function firstLikes({ type, id, author, likes }) {
  return [
    { op: "owner", type, id, owner: author.id },
    ...likes.map(([user, reaction, minutesAgo, amount]) => {
      const likedAt = new Date(Date.now() - minutesAgo * 60_000).toISOString();
      return { op: "addReaction", type, id, user: user.id, reaction, amount, likedAt };
    }),
  ];
}

/** @param {object[]} ops */
async function apply(ops) {
  /** @type {{results: {error?: {detail: string}}[]}} */
  const { results } = await call("batch", { ops, source: "import" });
  const refused = results.find((result) => result.error);
  if (refused) throw new Error(refused.error?.detail);
}
