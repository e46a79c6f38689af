// Ends the run when a test or its clean-up hangs. Playwright puts no time limit on `evaluate` or `close`, and Node 20
// applies `--test-timeout` only to whole files.
import { beforeEach } from "node:test";

const LIMIT_SECONDS = 180;

let timer;

beforeEach(({ name }) => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    console.error(`"${name}" or its clean-up did not end within ${LIMIT_SECONDS} s.`);
    process.exit(1);
  }, 1000 * LIMIT_SECONDS).unref();
});
