// What only the static site does, on a plain file host.

import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, PHONE, test as base } from "./fixtures.js";
import { PROGRAM, SITE, startFileHost, startServer } from "./hosts.js";

const INSTALLING = { serviceWorkers: "allow" };
const assemble = (folder, ...options) =>
  execFileSync(PROGRAM, ["site", folder, "--engine", join(SITE, "engine"), ...options], { stdio: "pipe" });
const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const think = (page, request) =>
  page.evaluate(async (request) => (await import("./engine/ask.js")).ask("think", request), request);

const test = base.extend({
  async host({}, use, info) {
    const folder = info.outputPath("site");
    assemble(folder);
    const host = await startFileHost(folder);
    await use({ ...host, folder });
    host.kill();
  },
});

test("only Master fetches a network, and after one visit the site plays offline", async ({
  newVisitor,
  host,
}) => {
  const visitor = await (await newVisitor(INSTALLING)).open(host.url);
  const networks = () => [...host.sent].filter((path) => path.startsWith("weights/"));
  expect([...host.sent]).not.toContain("engine/fivestone_bg.wasm");
  await visitor.play("h8");
  await expect(visitor.marks).toHaveCount(2);
  await isControlled(visitor.page);
  expect(networks()).toEqual([]);
  await visitor.button("Hint").click();
  await expect(visitor.status).toContainText("Hint: ");
  expect(networks()).toEqual(["weights/caro.weights"]);

  host.kill();
  await visitor.page.reload();
  await visitor.chooseLevel("master");
  await visitor.play("a1");
  await expect(visitor.marks).toHaveCount(4);
  await expect(visitor.page.locator("#show-level")).toHaveText("Level: Master");
  await visitor.page.getByLabel("Block both ends").click();
  await visitor.page.locator("#yes").click();
  await expect(visitor.marks).toHaveCount(0);
  await visitor.play("h8");
  await expect(visitor.marks).toHaveCount(2);
  await expect(visitor.page.locator("#show-level")).toHaveText("Expert stands in");
  await visitor.page.locator("#rating").fill("900");
  await expect(visitor.page.locator("#level-name")).toHaveText("Rating: 900");
  await visitor.play("a1");
  await expect(visitor.marks).toHaveCount(4);
  await expect(visitor.page.locator("#show-level")).toHaveText(/^(Beginner|Easy) stands in/);
});

test("a new release is picked up, and the game is kept", async ({ newVisitor, host }) => {
  const visitor = await (await newVisitor(INSTALLING)).open(host.url);
  await visitor.playFriend();
  await visitor.play("h8 i9");
  await isControlled(visitor.page);
  assemble(host.folder, "--server", "http://127.0.0.1:9/");
  const words = join(host.folder, "languages/english.js");
  await writeFile(words, (await readFile(words, "utf8")).replace("{mark} to move", "{mark}, anew"));
  await visitor.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await visitor.button("Update").click();
  await expect(visitor.status).toHaveText("X, anew");
  await expect(visitor.marks).toHaveCount(2);
  expect(await visitor.page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("the page links to the licences of the crates in its engine", async ({ newVisitor, host }) => {
  const { page } = await (await newVisitor()).open(host.url);
  const link = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const notices = await (await page.request.get(host.url + link)).text();
  for (const crate of ["fivestone", "serde_json", "wasm-bindgen"]) expect(notices).toContain(crate);
  expect(notices).not.toContain("axum");
});

test("it can be installed", async ({ newVisitor, host }) => {
  const { page } = await (await newVisitor(INSTALLING)).open(host.url);
  const browser = await page.context().newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  expect([errors, manifest.startUrl, manifest.display]).toEqual([[], host.url, "kStandalone"]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("online play says that it needs a server, and works with one elsewhere", async ({
  newVisitor,
  host,
}, info) => {
  const alone = await (await newVisitor(PHONE)).open(host.url);
  await alone.button("Play with a friend online").click();
  await expect(alone.page.locator("#no-server")).toContainText("fivestone serve");
  await expect(alone.page.locator("#no-server")).toBeInViewport({ ratio: 1 });
  await alone.button("Close").click();
  await alone.page.goto(`${host.url}#room?${"0".repeat(32)}`);
  await expect(alone.page.locator("#no-room")).toContainText("no server");

  const server = await startServer(info.outputPath("data"), ["--origin", host.url]);
  try {
    assemble(host.folder, "--server", server.url);
    const first = await (await newVisitor()).open(host.url);
    await first.button("Play with a friend online").click();
    await expect(first.status).toContainText("Waiting");
    await first.play("h8");
    const second = await (await newVisitor()).sit(first.page.url());
    await expect(second.status).toHaveText("Your move (O)");
  } finally {
    await server.kill();
  }
});

test("a folder of other files, or an odd address, is refused", async ({ host }) => {
  expect(() => assemble(join(host.folder, "style"))).toThrow("holds other files");
  expect(() => assemble(host.folder, "--server", 'https://a.example;"><b>')).toThrow("not an address");
});

test("WebAssembly and native find the same move with the same nodes", async ({
  visitor,
  newVisitor,
}, info) => {
  const server = await startServer(info.outputPath("native"));
  try {
    const native = await (await newVisitor()).open(server.url);
    for (const rule of ["freestyle", "standard", "caro", "caro-exact", "renju"]) {
      for (const [size, moves, level, nodes] of [
        [15, "h8i9i6", "master", 40_000],
        [19, "j10k11j12h9m9l12", "master", 10_000],
        [15, "h8h7j8i8j9", "expert", 5000],
      ]) {
        const request = { position: `v=1&size=${size}&rule=${rule}&moves=${moves}`, level, nodes, seed: 1 };
        const [ours, theirs] = await Promise.all([visitor, native].map(({ page }) => think(page, request)));
        expect([ours.point, ours.nodes], request.position).toEqual([theirs.point, theirs.nodes]);
      }
    }
  } finally {
    await server.kill();
  }
});
