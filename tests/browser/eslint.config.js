import js from "@eslint/js";
import globals from "globals";
import { compatibilityRules } from "./oldest-browsers.js";

const MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML)$/";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `MemberExpression[property.name=${MARKUP}]`, message: "Text must stay text." },
      ],
    },
  },
  {
    files: ["src/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: compatibilityRules(),
  },
  {
    files: ["**/boot.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Promise: "readonly" } },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["tests/**"],
    languageOptions: { globals: globals.node },
    // Playwright reads a fixture's needs from its pattern.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
