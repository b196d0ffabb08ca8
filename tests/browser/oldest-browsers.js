// The oldest browsers that the page supports, and the lint rules that MDN's data gives for them.
// `boot.js` and the manual name these browsers too.

import data from "@mdn/browser-compat-data" with { type: "json" };

const OLDEST = { chrome: 100, safari: 16.4, firefox: 115 };

export const BROWSERSLIST = Object.entries(OLDEST).map((browser) => browser.join(" "));

const isSupported = ({ __compat: { support } }) =>
  Object.entries(OLDEST).every(([browser, version]) =>
    [support[browser]]
      .flat()
      .some(
        (it) => !it.flags && !it.prefix && parseFloat(String(it.version_added).replace("≤", "")) <= version,
      ),
  );

export function compatibilityRules() {
  const message = `It is not in all of ${BROWSERSLIST.join(", ")}.`;
  const owners = Object.entries({ ...data.api, ...data.javascript.builtins });
  const members = owners.flatMap(([owner, features]) =>
    Object.entries(features)
      .filter(([name, feature]) => feature.__compat && /^[a-zA-Z]+(_static)?$/.test(name))
      .map(([name, feature]) => ({ owner, name, isNew: !isSupported(feature) })),
  );
  // A linter knows no types. So it refuses a member only if nothing older has its name, and that is no
  // plain word, such as the page's own objects use.
  const older = new Set(members.filter(({ isNew }) => !isNew).map(({ name }) => name.replace("_static", "")));
  const isTelling = (name) => name.endsWith("_static") || (!older.has(name) && /^(?!is).*[A-Z]/.test(name));
  const newer = members.filter(({ name, isNew }) => isNew && isTelling(name));
  const restrict = ({ owner, name }) =>
    name.endsWith("_static") ? { object: owner, property: name.replace("_static", "") } : { property: name };
  const properties = new Map(newer.map(restrict).map((it) => [JSON.stringify(it), { ...it, message }]));
  const globals = [
    ...owners.filter(([, feature]) => feature.__compat && !isSupported(feature)).map(([name]) => name),
    ...members.filter(({ owner, isNew }) => owner === "Window" && isNew).map(({ name }) => name),
  ];
  return {
    "no-restricted-properties": ["error", ...properties.values()],
    "no-restricted-globals": ["error", ...[...new Set(globals)].map((name) => ({ name, message }))],
  };
}
