// Likes an article over the SockJS bridge, and prints every change until it is stopped. It needs bridges.sockjs.
//
//   npm ci
//   PLAUDIT_KEY=… node examples/node/client.js
import EventBus from "@vertx/eventbus-bridge-client.js";

const { PLAUDIT_URL = "http://127.0.0.1:8080", PLAUDIT_KEY } = process.env;

const bus = new EventBus(`${PLAUDIT_URL}/eventbus`);
bus.defaultHeaders = { authorization: `Bearer ${PLAUDIT_KEY}` };
bus.onerror = (error) => fail(error.message);
bus.onclose = () => fail("The bridge is closed");

bus.onopen = () => {
  bus.registerHandler("plaudit.changes", (_, message) => {
    for (const { op, type, id, user } of message.body.changes) console.log(`Change: ${op} ${type}/${id} by ${user}`);
  });

  const like = { type: "article", id: "42", user: "node-user" };
  bus.send("plaudit.likes", like, { action: "like" }, (error, reply) => {
    if (error) fail(error.message);
    console.log(`Liked. The count is ${reply.body.count}`);
  });
};

/** @param {string} reason */
function fail(reason) {
  console.error(reason);
  process.exit(1);
}
