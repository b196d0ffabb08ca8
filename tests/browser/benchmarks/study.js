// The time and memory of `fivestone explore`, and the page's speed with a large tree and many games.
// It needs GNU time. Usage: FIVESTONE=target/release/fivestone node tests/browser/benchmarks/study.js

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect as strictExpect } from "@playwright/test";
import { Visitor } from "../fixtures.js";
import { launchOptions, PROGRAM, SITE, startFileHost, startServer } from "../hosts.js";

const GAME_MOVES = 50;
const TREE_MOVES = 20_000;
const STEPS = 30;

const expect = strictExpect.configure({ timeout: 60_000 });
const folder = mkdtempSync(join(tmpdir(), "fivestone-"));

let seed = 1;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;

/** Each colour's points, the most central first. No more than two of one colour are in a row. */
const POINTS = [0, 1].map((colour) =>
  Array.from({ length: 225 }, (_, index) => [index % 15, Math.floor(index / 15)])
    .filter(([x, y]) => ((x + 2 * y) >> 1) % 2 === colour)
    .sort((one, other) => Math.hypot(one[0] - 7, one[1] - 7) - Math.hypot(other[0] - 7, other[1] - 7))
    .map((point) => String.fromCharCode(...point.map((place) => 97 + place))),
);

/** A move that `line` lacks. Early ones have few choices, so that games share their openings. */
function nextMove(line) {
  const side = line.length % 2;
  const free = POINTS[side].map((point) => `;${"BW"[side]}[${point}]`).filter((move) => !line.includes(move));
  return free[random(Math.min(free.length, 3 + line.length))];
}

function makeGames(count) {
  const game = () => {
    const line = [];
    while (line.length < GAME_MOVES) line.push(nextMove(line));
    return `(;GM[4]RU[caro]RE[${["B+", "W+", "0"][random(3)]}]${line.join("")})\n`;
  };
  const path = join(folder, `${count}.sgf`);
  writeFileSync(path, Array.from({ length: count }, game).join(""));
  return path;
}

function makeTree() {
  const nodes = [{ line: [], children: [] }];
  while (nodes.length <= TREE_MOVES) {
    let node = nodes[random(nodes.length)];
    for (let count = nodes.length === 1 ? GAME_MOVES : 10; count && node.line.length < 100; count--) {
      const child = { line: [...node.line, nextMove(node.line)], children: [] };
      node.children.push(child);
      nodes.push((node = child));
    }
  }
  const write = ({ line, children }) => (line.at(-1) ?? "") + children.map((it) => `(${write(it)})`).join("");
  return `(;GM[4]RU[caro]${write(nodes[0])})`;
}

function measureExplore(path, count) {
  const { stderr } = spawnSync("time", ["-f", "%e %M", PROGRAM, "explore", path], { encoding: "utf8" });
  const [seconds, kibibytes] = stderr.trim().split(" ").map(Number);
  console.log(`explore, ${count} games: ${seconds} s, ${Math.round(kibibytes / 977)} MB`);
}

/** The median and the longest time from a click on `selector` to a change in `watched`. */
async function timeClicks(page, selectors, watched) {
  const times = [];
  for (const selector of selectors) {
    const click = async ([selector, watched]) => {
      const [start, shown] = [performance.now(), () => document.querySelector(watched)?.textContent];
      const before = shown();
      document.querySelector(selector).click();
      while ([before, "…"].includes(shown())) await new Promise((resolve) => setTimeout(resolve));
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    };
    times.push(Math.round(await page.evaluate(click, [selector, watched])));
  }
  times.sort((one, other) => one - other);
  return `${times[times.length >> 1]} ms, at most ${times.at(-1)}`;
}

async function measurePage(name, visitor, tree, games) {
  const { page } = visitor;
  await visitor.openFile(tree);
  await expect(visitor.marks).not.toHaveCount(0);
  const step = await timeClicks(page, Array(STEPS).fill("#back"), "#status");
  const edit = await timeClicks(page, Array(STEPS / 3).fill(".cell.empty"), "#status");
  await visitor.unfold("Explorer");
  await page.locator("#explored-files").setInputFiles(games);
  await expect(page.locator("#explored-moves tr").first()).toBeVisible();
  const explore = await timeClicks(page, Array(4).fill("#explored-moves button"), "#explorer-note");
  console.log(`${name}: a step in the tree ${step}; a new move ${edit}; a move in the explorer ${explore}`);
}

const [tree, few, many] = [makeTree(), makeGames(10_000), makeGames(100_000)];
measureExplore(few, 10_000);
measureExplore(many, 100_000);
const [host, server, browser] = await Promise.all([
  startFileHost(SITE),
  startServer(folder),
  chromium.launch(launchOptions),
]);
try {
  for (const [name, where] of Object.entries({ "Static site": host, Server: server })) {
    await measurePage(name, await new Visitor(await browser.newPage()).study(where), tree, few);
  }
} finally {
  await Promise.all([browser.close(), server.kill(), host.kill()]);
  rmSync(folder, { recursive: true });
}
