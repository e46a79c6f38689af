import { Linter } from "eslint";
import globals from "globals";
import assert from "node:assert/strict";
import { test } from "node:test";
import { fullyQualified, isEmoji } from "../../../main/resources/dev/plaudit/web/widget/elements/emoji.js";
import { env } from "../support/service.js";

test("the bundle is a classic script that declares every name it uses", async () => {
  const script = await (await fetch(`${env.guarded}/widget.js`)).text();

  const findings = new Linter().verify(script, {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-undef": "error", "no-redeclare": "error" },
  });

  assert.match(script, /customElements\.define\("plaudit-like"/);
  assert.deepEqual(findings, []);
});

test("every emoji is drawn in its fully qualified form, though the service drops its variation selectors", () => {
  const isQualified = (text) => /^\p{RGI_Emoji}$/v.test(text);
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  const emoji = characters
    .filter((character) => /\p{Emoji}/u.test(character) && !/\p{EMod}|\p{RI}/u.test(character))
    .flatMap((base) => [base, `${base}\ufe0f`, `${base}🏽`])
    .flatMap((start) => ["", "\u20e3", "\u200d♀\ufe0f", "\u200d🔥", "\u200d⚧\ufe0f"].map((end) => start + end))
    .concat("🇨🇳", "👁️‍🗨️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿")
    .filter(isQualified);

  const drawn = emoji.map((each) => each.replaceAll("\ufe0f", "")).map((bare) => isEmoji(bare) && fullyQualified(bare));

  assert.ok(emoji.length > 1500 && emoji.includes("1️⃣"));
  assert.deepEqual(drawn, emoji);
  assert.equal(isEmoji("1st"), false);
});
