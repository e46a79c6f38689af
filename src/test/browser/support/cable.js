import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP relay between a browser and the service, which a test can pull out and plug in again. */
export async function cableTo(t, serviceUrl) {
  const sockets = new Set();
  let plugged = true;
  const server = createServer((near) => {
    if (!plugged) return near.destroy();
    const far = connect(new URL(serviceUrl).port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const pull = () => {
    plugged = false;
    sockets.forEach((socket) => socket.destroy());
    sockets.clear();
  };
  t.after(() => {
    pull();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, pull, plug: () => (plugged = true) };
}
