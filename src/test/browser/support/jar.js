import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

const LAUNCHER = join(import.meta.dirname, "../../../../plaudit");

/**
 * Runs `./plaudit` on a free port, with these settings and none from the caller's environment.
 * `ready` gives its address and what it has printed, once that matches `readyPattern`, whose group is the port.
 */
export function plaudit(args, settings, readyPattern) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("PLAUDIT_"));
  const env = { ...Object.fromEntries(inherited), JAVA_OPTS: "-XX:TieredStopAtLevel=1", PLAUDIT_HTTP_PORT: "0" };
  const child = spawn(LAUNCHER, args, { env: { ...env, ...settings }, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());

  let output = "";
  const ready = new Promise((resolve, reject) => {
    const read = (text) => {
      output += text;
      if (readyPattern.test(output)) resolve({ url: `http://127.0.0.1:${output.match(readyPattern)[1]}`, output });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`plaudit ${args[0]} ended:\n${output}`)), reject);
  });
  return { ready, stop: () => (child.kill(), exited) };
}
