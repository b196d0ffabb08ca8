import { BROWSERSLIST } from "./oldest-browsers.js";

/** A browser that lacks one of these only looks a little plainer. */
const OPTIONAL = ["accent-color", "field-sizing", "resize", "-webkit-tap-highlight-color"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: BROWSERSLIST,
        allow: {
          features: OPTIONAL.map((name) => `properties.${name}`),
          prefix: true,
          partialImplementation: true,
        },
      },
    ],
    // The plugin does not look inside custom properties.
    "function-disallowed-list": ["color-mix", "light-dark"],
  },
};
