import js from "@eslint/js";
import globals from "globals";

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
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["tests/**"],
    languageOptions: { globals: globals.node },
    // Playwright reads a fixture's needs from its pattern.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
