// What the service does with a user's reactions, worked out here too so that a click shows before it is answered.

/** @typedef {Map<string, number>} Chosen A user's reactions, each with its amount. */

/**
 * @typedef {object} Edit What a click asks for. Unless it `adds`, it has the same outcome however often it is sent.
 * @property {string} reaction
 * @property {number} amount 0 takes it away
 * @property {boolean} [beside] The user's other reactions stay.
 * @property {boolean} [ifNone] Any reaction that the user turns out to have will do.
 * @property {boolean} [adds] The amount comes on top of the user's own.
 * @property {number} [upTo] the limit, for claps
 * @property {boolean} [isDefault] The reaction is the one that a plain like takes.
 */

/** @typedef {{likes: number, score: number, users: Map<string, number>, amounts: Map<string, number>}} Counts */

/** @type {Edit} */
export const UNLIKE = { reaction: "", amount: 0 };

/** @param {Record<string, number>} [values] Reactions are users' text, which an object would mistake for its own names. */
const toMap = (values = {}) => new Map(Object.entries(values));

/** @type {(like?: Partial<Api.Like>) => Chosen} */
export const chosenIn = (like) => toMap(like?.chosen ?? (like?.reaction ? { [like.reaction]: 1 } : {}));

/** @type {(edit: Edit, had?: number) => number} */
const amountAfter = ({ amount, adds, upTo = 1 }, had = 0) =>
  adds ? Math.max(had, Math.min(had + amount, upTo)) : amount;

/** @type {(chosen: Chosen, edit: Edit) => Edit} The edit with the amount that it comes to. */
export const absolute = (chosen, edit) =>
  edit.adds ? { ...edit, amount: amountAfter(edit, chosen.get(edit.reaction)), adds: false } : edit;

/** @type {(chosen: Chosen, edit: Edit) => Chosen} */
export const chosenAfter = (chosen, edit) => {
  if (edit.ifNone && chosen.size) return chosen;
  const after = new Map(edit.beside ? chosen : []);
  if (edit.amount) after.set(edit.reaction, absolute(chosen, edit).amount);
  else after.delete(edit.reaction);
  return after;
};

/** @type {(chosen: Chosen, edit: Edit) => boolean} Whether the edit would change nothing. */
export const holds = (chosen, edit) => {
  const after = chosenAfter(chosen, edit);
  return after.size === chosen.size && [...after].every(([reaction, amount]) => chosen.get(reaction) === amount);
};

/** @type {(chosen: Chosen, edit: Edit) => Edit} The edit that would take this one back. */
export const undoing = (chosen, { reaction, beside }) => {
  const kept = beside ? reaction : ([...chosen.keys()][0] ?? "");
  return { reaction: kept, amount: chosen.get(kept) ?? 0, beside };
};

/** @type {(edits: Edit[], edit: Edit) => Edit | undefined} The one of them that the edit would replace. */
export const rivalOf = (edits, { reaction, beside }) => edits.find((each) => !beside || each.reaction === reaction);

/**
 * Adds an edit in place of its rival, on which it builds. Removals come first, since they make room.
 * @type {(edits: Edit[], edit: Edit, rival?: Edit) => Edit[]}
 */
export const withEdit = (edits, edit, rival) => {
  const others = edits.filter((each) => each !== rival);
  const followsRival = rival && (edit.adds || edit.ifNone);
  const next = followsRival
    ? { ...edit, amount: amountAfter(edit, rival.amount), adds: rival.adds, ifNone: false }
    : edit;
  return edit.amount ? [...others, next] : [next, ...others];
};

/**
 * An op of a batch, without its resource and user. A plain like changes nothing for a user who has any reaction, so it
 * cannot undo a later write that overtakes it. A reader's first click is therefore sent as one where it can be.
 * @type {(edit: Edit, isFirst: boolean) => {op: string, reaction?: string, amount?: number}}
 */
export const opOf = ({ reaction, amount, beside, ifNone, isDefault }, isFirst) => {
  if (beside) return { op: amount ? "addReaction" : "removeReaction", reaction };
  if (!amount) return { op: "unlike" };
  return ifNone || (isFirst && isDefault && amount === 1) ? { op: "like" } : { op: "addReaction", reaction, amount };
};

/** @type {(summary: Api.Summary, chosen: Chosen) => Chosen} As much of a user's choice as these counts can include. */
export const countedIn = ({ reactions, amounts = reactions }, chosen) =>
  new Map([...chosen].filter(([reaction, amount]) => (toMap(amounts).get(reaction) ?? 0) >= amount));

/** @type {(rules: Api.Type, reaction: string) => number} */
export const weightOf = ({ weights }, reaction) => toMap(weights).get(reaction) ?? 1;

/**
 * A summary's numbers, with `base`, once the user has gone from one choice to another.
 * @type {(summary: Api.Summary, from: Chosen, to: Chosen, rules: Api.Type) => Counts}
 */
export const countsAfter = (summary, from, to, rules) => {
  const counts = {
    likes: summary.count + (summary.base ?? 0),
    score: summary.score,
    users: toMap(summary.reactions),
    amounts: toMap(summary.amounts),
  };
  /** @type {(chosen: Chosen, sign: number) => void} */
  const add = (chosen, sign) => {
    if (chosen.size) counts.likes += sign;
    chosen.forEach((amount, reaction) => {
      counts.score += sign * amount * weightOf(rules, reaction);
      counts.users.set(reaction, (counts.users.get(reaction) ?? 0) + sign);
      counts.amounts.set(reaction, (counts.amounts.get(reaction) ?? 0) + sign * amount);
    });
  };
  add(countedIn(summary, from), -1);
  add(to, 1);
  return counts;
};
