// What the service does with a user's reactions, worked out here too so that a click shows before it is answered.

/** @typedef {Map<string, number>} Chosen A user's reactions, each with its amount. */

/**
 * @typedef {object} Edit An op of a batch, without its resource and user.
 * @property {"like" | "unlike" | "addReaction" | "removeReaction"} op A like with no reaction keeps what the user has.
 * @property {string} [reaction]
 * @property {number} [amount]
 * @property {number} [more] claps on top of the user's own, until `amount` is worked out from them
 */

/** @typedef {{likes: number, score: number, users: Map<string, number>, amounts: Map<string, number>}} Counts */

/** @param {Record<string, number>} [values] Reactions are users' text, which an object would mistake for its own names. */
const toMap = (values = {}) => new Map(Object.entries(values));

/** @type {(summary?: Api.Summary) => Chosen} */
export const chosenIn = (summary) => toMap(summary?.chosen ?? (summary?.reaction ? { [summary.reaction]: 1 } : {}));

/** @type {(before: Chosen, edits: Edit[], rules?: Api.Type) => Chosen} */
export const chosenAfter = (before, edits, rules) => {
  const chosen = new Map(before);
  for (const { op, reaction = "", amount, more = 0 } of edits) {
    const had = chosen.get(reaction) ?? 0;
    if (op === "like" && !reaction) {
      if (!chosen.size) chosen.set(rules?.reactions[0] ?? "like", 1);
    } else if (op === "removeReaction") {
      chosen.delete(reaction);
    } else {
      if (op !== "addReaction" || rules?.perUser === 1) chosen.clear();
      if (op !== "unlike") chosen.set(reaction, amount ?? Math.min(had + more || 1, rules?.maxAmount ?? 1));
    }
  }
  return chosen;
};

/** @type {(chosen: Chosen, edits: Edit[], rules?: Api.Type) => boolean} */
export const changesNothing = (chosen, edits, rules) => {
  const after = chosenAfter(chosen, edits, rules);
  return after.size === chosen.size && [...after].every(([reaction, amount]) => chosen.get(reaction) === amount);
};

/**
 * Adds an edit, and leaves out those that it overrides.
 * @param {Edit[]} edits
 * @param {Edit} edit
 * @returns {Edit[]}
 */
export function withEdit(edits, edit) {
  if (edit.op === "unlike" || (edit.op === "like" && edit.reaction)) return [edit];
  const last = edits.at(-1);
  if (edit.more && last?.more) return [...edits.slice(0, -1), { ...edit, more: last.more + edit.more }];
  return [
    ...edits.filter(({ op, reaction }) => edit.more || op === "like" || !reaction || reaction !== edit.reaction),
    edit,
  ];
}

/** @type {(later: Edit[], earlier: Edit[]) => boolean} Whether the outcome is the same without the earlier ones. */
export const overrides = (later, earlier) => !later.reduce(withEdit, earlier).some((edit) => earlier.includes(edit));

/**
 * A summary's numbers, with `base`, once the user has gone from one choice to another.
 * @type {(summary: Api.Summary, from: Chosen, to: Chosen, rules?: Api.Type) => Counts}
 */
export const countsAfter = (summary, from, to, rules) => {
  const weights = toMap(rules?.weights);
  const counts = {
    likes: summary.count + (summary.base ?? 0) + Math.sign(to.size) - Math.sign(from.size),
    score: summary.score,
    users: toMap(summary.reactions),
    amounts: toMap(summary.amounts),
  };
  /** @type {(chosen: Chosen, sign: number) => void} */
  const add = (chosen, sign) =>
    chosen.forEach((amount, reaction) => {
      counts.score += sign * amount * (weights.get(reaction) ?? 1);
      counts.users.set(reaction, (counts.users.get(reaction) ?? 0) + sign);
      counts.amounts.set(reaction, (counts.amounts.get(reaction) ?? 0) + sign * amount);
    });
  add(from, -1);
  add(to, 1);
  return counts;
};
