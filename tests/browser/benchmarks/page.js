// The static site's size, speed and stalls, beside the native engine.
// Usage: FIVESTONE=target/release/fivestone node tests/browser/benchmarks/page.js

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, expect as strictExpect } from "@playwright/test";
import { Visitor } from "../fixtures.js";
import { launchOptions, SITE, startFileHost, startServer } from "../hosts.js";

const OPENINGS = ["h8i9i6", "d4e6g5f3", "f6g8j7h5i8"];
const RULES = ["freestyle", "standard", "caro", "caro-exact", "renju"];
const NODES = 200_000;

const expect = strictExpect.configure({ timeout: 60_000 });
const data = mkdtempSync(join(tmpdir(), "fivestone-"));
const [host, server, browser] = await Promise.all([
  startFileHost(SITE),
  startServer(data),
  chromium.launch(launchOptions),
]);
const compressed = (paths) =>
  Math.round(paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0) / 1000);

async function measureSize(visitor) {
  await visitor.chooseLevel("hard");
  console.log(`Before the first move against hard: ${compressed([...host.sent])} KB`);
  await visitor.play("h8");
  await expect(visitor.marks).toHaveCount(2);
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  console.log(`With all that is then kept for offline: ${compressed([...host.sent])} KB`);
  console.log(`Caro's network: ${compressed(["weights/caro.weights"])} KB`);
}

async function measureStalls(visitor) {
  const { page, marks } = visitor;
  await page.locator("#level [value=master]").check();
  await page.evaluate(() => {
    let last = performance.now();
    window.longestStall = 0;
    setInterval(() => {
      window.longestStall = Math.max(window.longestStall, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  for (const [index, name] of ["a1", "o15"].entries()) {
    await visitor.play(name);
    await expect(marks).toHaveCount(4 + 2 * index);
  }
  await page.locator("#to-study").click();
  await page.waitForTimeout(5000);
  await page.locator("#start-review").click();
  await expect(page.locator("#chart")).toBeVisible();
  await page.locator("#to-play").click();
  console.log(
    `Longest stall in play, analysis and review: ${Math.round(await page.evaluate(() => window.longestStall))} ms`,
  );
}

async function measureSpeed(pages) {
  const totals = pages.map(() => ({ nodes: 0, milliseconds: 0 }));
  for (const position of RULES.flatMap((rule) =>
    OPENINGS.map((moves) => `v=1&size=15&rule=${rule}&moves=${moves}`),
  )) {
    for (const [index, page] of pages.entries()) {
      const request = { position, level: "master", nodes: NODES };
      const result = await page.evaluate(
        async (request) => (await import("./engine/ask.js")).ask("think", request),
        request,
      );
      totals[index].nodes += result.nodes;
      totals[index].milliseconds += result.milliseconds;
    }
  }
  const [browser, native] = totals.map(({ nodes, milliseconds }) => Math.round(nodes / milliseconds));
  console.log(
    `Thousand nodes a second: ${browser} in Chromium, ${native} native, ratio ${(browser / native).toFixed(2)}`,
  );
}

try {
  const [site, native] = await Promise.all(
    [host, server].map(async ({ url }) => new Visitor(await browser.newPage()).open(url)),
  );
  await measureSize(site);
  await measureStalls(site);
  await measureSpeed([site.page, native.page]);
} finally {
  await Promise.all([browser.close(), server.kill(), host.kill()]);
  rmSync(data, { recursive: true });
}
