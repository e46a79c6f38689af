import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  { ignores: ["src/main/"], languageOptions: { globals: globals.node } },
  { files: ["src/**/*.js", "examples/forum/static/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/main/**/*.js"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and ids must stay text.",
        })),
      ],
    },
  },
];
