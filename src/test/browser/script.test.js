import { Linter } from "eslint";
import globals from "globals";
import assert from "node:assert/strict";
import { test } from "node:test";
import { env } from "./support/service.js";

test("the bundle is a classic script that declares every name it uses", async () => {
  const script = await (await fetch(`${env.guarded}/widget.js`)).text();

  const findings = new Linter().verify(script, {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-undef": "error", "no-redeclare": "error" },
  });

  assert.match(script, /customElements\.define\("plaudit-like"/);
  assert.deepEqual(findings, []);
});
