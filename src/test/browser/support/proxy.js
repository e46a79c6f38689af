import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP proxy between a browser and the service, which a test can disconnect and reconnect. */
export async function startProxy(t, serviceUrl) {
  const sockets = new Set();
  let connected = true;
  const server = createServer((client) => {
    if (!connected) return client.destroy();
    const upstream = connect(new URL(serviceUrl).port, "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const disconnect = () => {
    connected = false;
    sockets.forEach((socket) => socket.destroy());
    sockets.clear();
  };
  t.after(() => {
    disconnect();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, disconnect, reconnect: () => (connected = true) };
}
