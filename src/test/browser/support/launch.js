import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  // The browser's own services must not reach beyond this machine.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  // Each of these costs every new window another process.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
];

export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** The program that the variable names, or else the first of these on PATH. None is ever downloaded. */
export function findProgram(variable, ...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`Put one of ${names.join(", ")} on PATH, or name it in ${variable}.`);
  return program;
}

export function launchBrowser() {
  if (!isFirefox) {
    const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
    return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  }
  // This channel drives an unpatched Firefox, over WebDriver BiDi.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    firefoxUserPrefs: { "network.dns.forceResolve": "127.0.0.1" },
  });
}
