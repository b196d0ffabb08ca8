// Many games at once: the explorer, a results file, and a match that is being played.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "./fixtures.js";
import { PROGRAM } from "./hosts.js";

const QUICK = ["--rule", "caro", "--nodes", "300", "--seed", "1", "--tolerance", "600000"];

function makeFolder(info) {
  const folder = info.outputPath("match");
  mkdirSync(folder, { recursive: true });
  return folder;
}

test("the explorer merges transpositions and mirror images", async ({ visitor, server }) => {
  const { page } = await visitor.study(server);
  await visitor.unfold("Explorer");
  const files = [
    "h8i9g9a1 1-0\ng9i9h8b1 0-1",
    "(;RU[caro]RE[0];B[hh];W[gi];B[ii];W[oa])(;RU[renju];B[aa])(;B[zz])",
  ];
  const add = () =>
    page
      .locator("#explored-files")
      .setInputFiles(
        files.map((text, index) => ({ name: `${index}`, mimeType: "text/plain", buffer: Buffer.from(text) })),
      );
  await add();
  await expect(visitor.toast).toContainText("empty board: 1.");
  await expect(page.locator("#explorer-note")).toHaveText(/3 of 3\. With another board or rule: 1\./);
  await page.locator("#explored-moves button", { hasText: "h8" }).click();
  await expect(visitor.marks).toHaveCount(1);
  await visitor.play("i9 g9");
  await expect(page.locator("#explored-moves tr")).toHaveText(["a12110", "b11001"]);
});

test("a results file shows its standings, its forfeits and both engines' lines", async ({
  visitor,
  server,
}, info) => {
  const cwd = makeFolder(info);
  execFileSync(
    PROGRAM,
    ["match", "name=one master", "name=two master", "--games", "2", "--out", "r.jsonl", ...QUICK],
    { cwd, stdio: "pipe" },
  );
  const [header, line] = readFileSync(join(cwd, "r.jsonl"), "utf8").split("\n");
  const game = {
    ...JSON.parse(line),
    black: "one",
    white: "two",
    result: "black",
    stderr: ["x".repeat(30_000)],
  };
  const games = Array.from({ length: 80 }, (_, index) => ({ ...game, game: index + 1 }));
  games.push({ ...game, game: 81, result: "white", reason: "crash", detail: "<b>gone" });
  const { page } = await visitor.study(server);
  await visitor.openFile([header, ...games.map((it) => JSON.stringify(it)), '{"game":82,"bl'].join("\n"));
  await expect(page.locator("#standing-rows tr")).toHaveText(["one99%80011", "two1%10800"]);
  await expect(page.locator("#graph .engine")).toHaveCount(2);
  await page.getByLabel("Only forfeits").check();
  await expect(page.locator("#games li")).toHaveText([/O won by forfeit.*game 81: crash \(<b>gone\)/]);
  await page.locator("#games button").click();
  await expect(page.locator("#details")).toContainText("game 81");
  await page
    .locator("#moves button")
    .nth(game.opening + 1)
    .click();
  await expect(page.locator("#evaluations button")).toHaveCount(2);
  await page.locator("#evaluations button").first().click();
  await expect(page.locator(".cell.tried").nth(1)).toBeVisible();
});

test("a match is watched as it plays, and ends the same without the page", async ({
  newVisitor,
  way,
}, info) => {
  test.skip(way === "site", "a match serves its own page");
  const cwd = makeFolder(info);
  // It starts only once the file `go` is there, and takes it away.
  writeFileSync(
    join(cwd, "wait.sh"),
    `while ! rm go 2>/dev/null; do sleep 0.05; done\nexec "${PROGRAM}" engine\n`,
  );
  const go = () => writeFileSync(join(cwd, "go"), "");
  go();
  const options = ["--games", "4", "--concurrency", "1", "--watch", "--json", ...QUICK];
  const match = spawn(PROGRAM, ["match", "name=slow sh wait.sh", "name=two master", ...options], { cwd });
  const [exit, summary] = [once(match, "exit"), once(createInterface(match.stdout), "line")];
  try {
    const lines = createInterface(match.stderr);
    const url = await new Promise((resolve) =>
      lines.on("line", (line) => line.includes("http:") && resolve(line.split(" ").pop())),
    );
    const visitor = await (await newVisitor()).open(url);
    const { page } = visitor;
    const searches = [];
    page.on("request", (request) => /"type":"analyze"/.test(request.postData()) && searches.push(request));
    for (const count of [1, 2]) {
      go();
      await expect(page.locator("#games li")).toHaveCount(count);
      await expect(page.locator("#details")).toContainText(`game ${count}:`);
    }
    await expect(page.locator("#graph .engine")).toHaveCount(2);
    await expect(page.locator("#standing-rows tr")).toHaveCount(2);
    for (const id of ["#comment", "#start-review"]) await expect(page.locator(id)).toBeHidden();
    const think = { type: "think", position: "v=1&size=15&rule=caro", level: "easy" };
    expect(await (await page.request.post(`${url}engine`, { data: think })).text()).toContain("refusal");
    expect(searches).toEqual([]);
    await page.close();
    const feeding = setInterval(go, 50);
    expect(await exit.finally(() => clearInterval(feeding))).toEqual([0, null]);
    expect(JSON.parse((await summary)[0]).games).toBe(4);
  } finally {
    match.kill();
  }
});
