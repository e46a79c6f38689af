import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "./launch.js";
import { until } from "./until.js";

/** A real nginx with TLS. `http` is its configuration, with the manual's port, certificate and service. */
export async function startNginx(t, http, serviceUrl) {
  const folder = mkdtempSync(join(tmpdir(), "plaudit-nginx-"));
  const port = await freePort();
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout site.key -out site.crt";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const own = http.replace("listen 443", `listen 127.0.0.1:${port}`).replaceAll("http://127.0.0.1:8080", serviceUrl);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(" ")} ${own} }`,
  );
  const nginx = spawn(findProgram("NGINX", "nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const exited = once(nginx, "exit");
  process.on("exit", () => nginx.kill());
  t.after(async () => {
    nginx.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  await until(() => isListening(port), true);
  return `https://127.0.0.1:${port}`;
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => !!socket.destroy(),
    () => false,
  );
}
