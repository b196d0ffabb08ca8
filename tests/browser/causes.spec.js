// Every cause of an error that a file or an edit can give has a translation.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";

const SOURCE = join(import.meta.dirname, "../../src");
// Outside this package, Node would not take the file for a module.
const table = readFileSync(join(SOURCE, "web/page/languages/causes.js"), "base64");
const { translateCause } = await import(`data:text/javascript;base64,${table}`);
const OTHERS = ["rules/board.rs", "rules/geometry.rs", "rules/notation.rs", "rules/rule.rs", "study/edit.rs"];
const MESSAGES = ["files", "position", "thinking"].map((name) => `web/messages/${name}.rs`);

/** The texts of several words in Rust source, with a number in each blank. */
function sentences(path) {
  const [code] = readFileSync(join(SOURCE, path), "utf8").split("#[cfg(test)]\nmod tests {");
  const bare = code.replace(/^\s*\/\/.*|'(\\.|[^'\\])'|\.expect\(".*"\)/gm, "");
  const texts = [...bare.matchAll(/"((?:[^"\\]|\\.)*)"/gs)].map(([, text]) => text.replace(/\\\n\s*/g, ""));
  return texts.filter((text) => /[a-z]+ \S+ [a-z]+/.test(text)).map((text) => text.replace(/\{.*?\}/g, "7"));
}

test("the causes in the source all have a translation", () => {
  const formats = readdirSync(join(SOURCE, "formats"), { recursive: true }).map((name) =>
    join("formats", name),
  );
  const readers = formats.filter((path) => path.endsWith(".rs") && !/tests|openings/.test(path));
  const causes = [...readers, ...OTHERS, ...MESSAGES].flatMap(sentences);
  expect(causes.length).toBeGreaterThan(70);
  expect(
    causes.filter(
      (cause) =>
        /\b(is|the|of|has|not|and|move|line)\b/.test(translateCause(cause)) ||
        translateCause(cause) === cause,
    ),
  ).toEqual([]);
});

test("what a user typed is not translated", () => {
  const cause = 'line 2: move 3: "the game is over" is not a point like hh';
  expect(translateCause(cause)).toBe('dòng 2: nước 3: "the game is over" không phải ô dạng hh');
});
