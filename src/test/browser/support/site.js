import { once } from "node:events";
import { createServer } from "node:http";

// As strict as a careful site would be: no inline script or style, and no string as HTML.
const POLICY = [
  "default-src 'none'",
  "script-src http://127.0.0.1:*",
  "connect-src http://127.0.0.1:* ws://127.0.0.1:*",
  "img-src http://127.0.0.1:*",
  "require-trusted-types-for 'script'",
].join("; ");

/** Somebody else's web site, on another origin than the service. Each page is the HTML in its own query. */
export async function startSite() {
  const server = createServer((request, response) => {
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY });
    response.end(new URL(request.url, "http://localhost").searchParams.get("html") ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://localhost:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
