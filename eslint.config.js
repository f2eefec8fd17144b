import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/escalade/page/", "**/*.d.ts"] },
  js.configs.recommended,
  { files: ["scripts/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["crates/output/reports/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
