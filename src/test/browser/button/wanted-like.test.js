// A seeded model of one reader, whose requests are delayed, overtaken, lost and refused, and who leaves pages at will.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { WantedLike } from "../../../main/resources/dev/plaudit/web/widget/state/wanted-like.js";

const SEEDS = Number(process.env.SEEDS ?? 250);
const UNLIKE = { reaction: "", amount: 0 };
const NO_ANSWER = { status: 0, uncertain: true };

/** The edit that each form makes of a click, given what it shows. */
const FORMS = {
  like: (shown, pick) =>
    pick([shown.size ? UNLIKE : { reaction: "a", amount: 1, ifNone: true }, { reaction: "b", amount: 1 }]),
  votes: (shown, pick) => pick(["a", "b"].map((reaction) => (shown.has(reaction) ? UNLIKE : { reaction, amount: 1 }))),
  claps: (shown, pick) => pick([UNLIKE, ...Array(6).fill({ reaction: "a", amount: 1, adds: true, upTo: 5 })]),
  stars: (shown, pick) => pick([UNLIKE, ...[1, 2, 3].map((amount) => ({ reaction: "a", amount }))]),
  emoji: (shown, pick) =>
    pick(["a", "b", "c"].map((reaction) => ({ reaction, amount: shown.has(reaction) ? 0 : 1, beside: true }))),
};

/** The service's rules for one user, written apart from the button's. */
class Service {
  chosen = {};
  version = 1;

  constructor(takesSeveral) {
    this.takesSeveral = takesSeveral;
  }

  get summary() {
    return { version: this.version, reaction: Object.keys(this.chosen)[0], chosen: { ...this.chosen } };
  }

  apply({ op, reaction, amount = 1 }) {
    if (op === "unlike") this.chosen = {};
    if (op === "like" && !this.summary.reaction) this.chosen = { a: 1 };
    if (op === "addReaction") this.chosen = { ...(this.takesSeveral && this.chosen), [reaction]: amount };
    if (op === "removeReaction") delete this.chosen[reaction];
    this.version++;
    return this.summary;
  }
}

/** A clock, a network and a browser's storage. */
class World {
  now = 0;
  timers = [];
  failures = 0;

  constructor(seed, form, { isFaulty }) {
    this.seed = seed;
    this.isFaulty = isFaulty;
    this.service = new Service(form === "emoji");
  }

  pick = (choices) => {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((this.seed / 2 ** 32) * choices.length)];
  };

  sleep = (ms) => new Promise((wake) => this.timers.push({ at: this.now + ms, wake }));

  travel = () => this.sleep(this.pick([5, 5, 40, 300, 1500, 4000]));

  async pass(ms) {
    const end = this.now + ms;
    for (await settle(); this.timers.sort((a, b) => a.at - b.at)[0]?.at <= end; await settle()) {
      this.now = this.timers[0].at;
      this.timers.shift().wake();
    }
    this.now = end;
  }

  /** It may arrive however it was given up: an abort is not even looked at. */
  async write(ops) {
    const fate = this.isFaulty ? this.pick(["ok", "ok", "ok", "refused", "dropped", "late", "unanswered"]) : "ok";
    await this.travel();
    if (fate === "refused") return ops.map(() => ({ status: 429, uncertain: false }));
    const apply = () => ops.map((op) => this.service.apply(op));
    if (fate === "late") this.sleep(this.pick([100, 5000, 40_000])).then(apply);
    const results = (fate === "ok" || fate === "unanswered") && apply();
    await this.travel();
    return fate === "ok" ? results : ops.map(() => NO_ANSWER);
  }

  async read() {
    await this.travel();
    const { summary } = this.service;
    await this.travel();
    if (this.isFaulty && this.pick([true, false, false, false])) throw NO_ANSWER;
    return summary;
  }

  /** Nothing reaches a page once it is left. */
  open() {
    const page = { isOpen: true };
    const whileOpen = (promise) => promise.finally(() => page.isOpen || new Promise(() => {}));
    page.like = new WantedLike({
      write: (ops) => whileOpen(this.write(ops)),
      read: () => whileOpen(this.read()),
      hasNewerCounts: () => this.isFaulty && this.pick([true, false]),
      keep: (unfinished) => (this.stored = JSON.stringify(unfinished)),
      onChange() {},
      onSaved() {},
      onFailed: () => this.failures++,
      sleep: (ms) => whileOpen(this.sleep(ms)),
      now: () => this.now,
    });
    if (this.stored) page.like.resume(JSON.parse(this.stored));
    page.like.learn(this.service.summary);
    return page;
  }

  leave(page) {
    page.like.leave();
    page.isOpen = false;
  }
}

/** What a reader expects of a click, given what they saw. */
function expectedAfter(shown, { reaction, amount, beside, adds, upTo }) {
  const after = { ...(beside && shown), [reaction]: adds ? Math.min((shown[reaction] ?? 0) + 1, upTo) : amount };
  return Object.fromEntries(Object.entries(after).filter(([, amount]) => amount));
}

async function run(seed, form, options) {
  const world = new World(seed, form, options);
  let page = world.open();
  const shown = () => Object.fromEntries(page.like.chosen);
  let expected = {};
  for (let step = world.pick([2, 4, 12]); step > 0; step--) {
    if (world.pick([true, false, false, false])) {
      world.leave(page);
      await world.pass(world.pick([0, 500]));
      page = world.open();
    } else {
      const edit = FORMS[form](page.like.chosen, world.pick);
      expected = expectedAfter(shown(), edit);
      world.failures = 0;
      page.like.click({ ...edit, isDefault: edit.reaction === "a" });
      assert.deepEqual(shown(), expected, `seed ${seed}: a click shows at once`);
    }
    await world.pass(world.pick([0, 100, 100, 800, 3000]));
  }
  await world.pass(3_600_000);

  assert.deepEqual(world.timers, [], `seed ${seed}: it comes to rest`);
  assert.equal(world.stored, undefined, `seed ${seed}: nothing stays stored`);
  assert.deepEqual(shown(), world.service.chosen, `seed ${seed}: the page shows what the service has`);
  if (!world.failures) assert.deepEqual(world.service.chosen, expected, `seed ${seed}: the last click stands`);
  assert.ok(options.isFaulty || !world.failures);
}

for (const form of Object.keys(FORMS)) {
  test(`${form}: in whatever order requests arrive and pages are left, the last click stands`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) await run(seed * 7919, form, { isFaulty: false });
  });

  test(`${form}: with lost and refused requests too, the last click stands or the reader is told`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) await run(seed * 7919, form, { isFaulty: true });
  });
}

for (const [form, clicks, last] of [
  ["claps", Array(4).fill({ reaction: "a", amount: 1, adds: true, upTo: 5 }), { a: 4 }],
  ["votes", ["a", "b"].map((reaction) => ({ reaction, amount: 1 })), { b: 1 }],
]) {
  test(`${form}: a reader's first click cannot undo their last, though they never come back`, async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const world = new World(seed * 7919, form, { isFaulty: false });
      const page = world.open();

      clicks.forEach((edit) => page.like.click({ ...edit, isDefault: edit.reaction === "a" }));
      world.leave(page);
      await world.pass(60_000);

      assert.deepEqual(world.service.chosen, last, `seed ${seed}`);
    }
  });
}
