// Run from the repository's root, so that it reaches the page and the scripts.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", 120] } },
  { files: ["adapters/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["adapters/wasm/**"], languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } } },
  // These run in Node, and send functions to the page.
  { files: ["tests/web/**", "scripts/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
