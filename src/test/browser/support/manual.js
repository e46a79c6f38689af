import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The first code block in that language that contains the text, from the manual's page on the button. */
export function snippet(language, text = "") {
  const page = readFileSync(join(import.meta.dirname, "../../../../docs/button.md"), "utf8");
  const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)];
  const found = blocks.find(([, name, code]) => name === language && code.includes(text));
  assert.ok(found, `the manual has no ${language} block with ${text}`);
  return found[2];
}
