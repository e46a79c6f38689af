// Made-up users, posts and votes, so that the forum does not open empty.
/** @import { Forum } from "./forum.js" */

const HOUR_MS = 3_600_000;

/** @param {Forum} forum */
export async function addSample(forum) {
  const names = ["ann", "bob", "cat", "dan", "eve", "fay"];
  names.forEach((name) => forum.users.set(name, { name, isStaff: name === "ann" }));

  /** @type {(author: string, group: string, text: string, hoursAgo: number, topic?: string) => Promise<string>} */
  const post = async (author, group, text, hoursAgo, topic) =>
    (await forum.publish({ author, group, text, topic }, new Date(Date.now() - hoursAgo * HOUR_MS))).id;
  const bread = await post("bob", "general", "My first sourdough rose!", 2);
  const book = await post("cat", "books", "Middlemarch: worth its 900 pages?", 3);
  const rules = await post("ann", "staff", "A draft of the new rules", 1);
  const welcome = await post("ann", "general", "Welcome. Say who you are", 48);
  const doubt = await post("dan", "general", "Yeast would have been quicker.", 1, bread);
  const advice = await post("cat", "general", "Try a hotter oven next time.", 1, bread);

  /** @type {(type: string, id: string, reaction: string, users: string, amount?: number) => object[]} */
  const give = (type, id, reaction, users, amount) =>
    users.split(" ").map((user) => ({ op: "addReaction", type, id, user, reaction, amount }));
  await forum.plaudit.batch([
    ...give("topic", bread, "up", "ann cat eve fay"),
    ...give("topic", book, "up", "bob eve fay"),
    ...give("topic", book, "down", "dan"),
    ...give("topic", welcome, "up", "bob cat dan eve fay"),
    ...give("comment", doubt, "up", "eve"),
    ...give("comment", doubt, "down", "bob fay"),
    ...give("comment", advice, "up", "bob eve"),
    ...give("emoji", bread, "🎉", "ann cat eve"),
    ...give("emoji", bread, "🍞", "fay"),
    ...give("emoji", rules, "👍", "ann"),
    ...give("stars", book, "star", "bob eve", 5),
    ...give("stars", book, "star", "dan", 2),
  ]);
}
