import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP proxy between a browser and the service, which a test can disconnect, or make hang. */
export async function startProxy(t, serviceUrl) {
  const sockets = new Set();
  let connected = true;
  let flowing = Promise.resolve();
  const server = createServer((client) => {
    if (!connected) return client.destroy();
    const upstream = connect(new URL(serviceUrl).port, "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      // What was sent during a hang arrives after it, also if its sender has given up meanwhile.
      from.on("data", (bytes) => flowing.then(() => to.write(bytes)));
      from.on("error", () => {}).on("close", () => flowing.then(() => to.end()));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const disconnect = () => {
    connected = false;
    sockets.forEach((socket) => socket.destroy());
    sockets.clear();
  };
  /** Returns what ends the hang. */
  const hang = () => {
    let resume;
    flowing = new Promise((resolve) => (resume = resolve));
    return resume;
  };
  t.after(() => {
    disconnect();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, hang, disconnect, reconnect: () => (connected = true) };
}
