import { once } from "node:events";
import { createServer } from "node:http";

// As strict as a careful site would be: no inline script or style, and no string as HTML.
const POLICY = [
  "default-src 'none'",
  "script-src http://127.0.0.1:*",
  "connect-src http://127.0.0.1:* ws://127.0.0.1:*",
  "img-src 'self' http://127.0.0.1:*",
  "require-trusted-types-for 'script'",
].join("; ");

/**
 * Somebody else's web site, on another origin than the service. A page is the HTML in its own query, or else one that a
 * test has put in `files`. Those have no policy, since frameworks break it. It refuses every webhook.
 */
export async function startSite() {
  const files = new Map();
  const server = createServer((request, response) => {
    if (request.method === "POST") return response.writeHead(500).end();
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html";
    const policy = files.has(pathname) ? {} : { "Content-Security-Policy": POLICY };
    response.writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store", ...policy });
    response.end(files.get(pathname) ?? searchParams.get("html") ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://localhost:${server.address().port}`, files, stop: () => server.close().closeAllConnections() };
}
