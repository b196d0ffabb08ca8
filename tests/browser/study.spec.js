import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.js";

const link = (server, moves) => `${server.url}#study?v=1&size=15x15&rule=caro&moves=${moves}`;

async function openFile(visitor, buffer) {
  await visitor.page.locator("#file").setInputFiles({ name: "game", mimeType: "text/plain", buffer });
}

async function download(visitor, button) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.button(button).click()]);
  return readFile(await file.path());
}

test("one button reviews a finished game, and a remark shows its better line", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.playFriend();
  await visitor.play("h8 h9 i8 i9 j8 a1 k8 a2 l8");
  await visitor.button("Review").click();
  await expect(page.locator("#graph .curve")).toHaveAttribute("d", /L300 0$/);
  await expect(page.locator("#moves")).toContainText("?");
  await page.locator("#remarks button", { hasText: "Better" }).last().click();
  await expect(page.locator(".cell.tried").first()).toBeVisible();
  await visitor.button("Back to the game").click();
  await visitor.button("To the end").click();
  await expect(visitor.status).toHaveText("X wins!");
  expect(String(await download(visitor, "Save the review as SGF"))).toContain("BM[1]C[Move ");
  await page.locator("#graph").click({ position: { x: 1, y: 9 } });
  await expect(visitor.marks).toHaveCount(0);
});

test("a review shows progress, and can be cancelled", async ({ visitor, server }) => {
  await visitor.open(link(server, "h8i9i7g9h9h7j8g6i8g8"));
  // From inside the page, so that even the fastest machine is cancelled at its first step.
  const progress = await visitor.page.evaluate(() => {
    const [bar, start, cancel] = ["review-progress", "start-review", "cancel-review"].map((id) =>
      document.getElementById(id),
    );
    const { promise, resolve } = Promise.withResolvers();
    new MutationObserver(() => {
      if (!bar.value) return;
      resolve([bar.checkVisibility(), bar.value > 0]);
      cancel.click();
    }).observe(bar, { attributes: true });
    start.click();
    return promise;
  });
  expect(progress).toEqual([true, true]);
  await expect(visitor.button("Review the game")).toBeVisible();
  await expect(visitor.page.locator("#lines")).toContainText(/%|wins|loses/);
});

test("the analysis board steps, tries other moves, and keeps them in its link", async ({
  visitor,
  server,
  newVisitor,
}) => {
  const { page } = visitor;
  await visitor.open(link(server, "h8a1i8a15j8o1"));
  await expect(page.locator("#lines button").first()).toContainText(/wins in \d/);
  await expect(page.locator(".cell.suggested").first()).toBeVisible();
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowLeft");
  await expect(visitor.marks).toHaveCount(2);
  await visitor.play("g7");
  await expect(page.locator("#lines button").last()).toContainText(/%|wins|loses/);

  await visitor.unfold("Open, save and share");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.button("Copy link").click();
  await expect(visitor.toast).toContainText("copied");
  const friend = await (await newVisitor()).open(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(friend.cell("g7")).toHaveClass(/tried/);
  await friend.button("Back to the game").click();
  await expect(friend.page.locator("#moves li")).toHaveCount(6);
});

test("stones are set up, and Back brings the game again", async ({ visitor, server }) => {
  const { page } = visitor;
  await visitor.open(link(server, "h8a1"));
  await visitor.unfold("Set up stones");
  await page.locator("#tool [value=O]").check();
  await visitor.play("b1 c1 d1");
  await page.getByLabel("erases").check();
  await visitor.cell("h8").click();
  await page.locator("#mover [value=O]").click();
  await page.getByLabel("plays").check();
  await expect(page.locator("#lines button").first()).toHaveText(/wins in 1 e1/);
  await visitor.unfold("Open, save and share");
  expect(String(await download(visitor, "Save SGF"))).toContain("AW[aa][ba][ca][da]PL[W]");
  await page.goBack();
  await expect(page.locator("#moves")).toHaveText("1. h82. a1");
});

test("files open however they were saved, and what they hold stays text", async ({ visitor, server }) => {
  const { page } = visitor;
  const name = "<img src=x onerror=alert(1)> Đức";
  const sgf = `(;GM[4]SZ[19]RU[Renju]PB[${name}]\r\n;B[jj];W[ss])\r\n(;GM[4];B[aa])`;
  await visitor.open(`${server.url}#study`);
  await visitor.unfold("Open, save and share");
  await openFile(visitor, Buffer.from(`\ufeff${sgf}`, "utf16le"));
  await expect(page.locator("#names")).toHaveText(`X: ${name}`);
  await expect(page.locator("#rule-name")).toHaveText("Rules: Renju");
  expect(String(await download(visitor, "Save SGF"))).toMatch(
    /RU\[renju\]PB\[<img.*Đức\].*;B\[jj\]\n;W\[ss\]\)/s,
  );
  const psq = await download(visitor, "Save .psq");

  await page.getByLabel("Game, of 2").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.locator("#moves")).toHaveText("1. a1");
  await openFile(visitor, psq);
  await expect(page.locator("#moves")).toHaveText("1. j102. s19");
  await page.locator("#pasted").fill("H8, i9\n7,9");
  await visitor.button("Open the text").click();
  await expect(page.locator("#moves")).toHaveText("1. h82. i93. h10");
});

test("a bad file or link is refused by cause, and the board stays", async ({ visitor, server }) => {
  await visitor.open(link(server, "h8"));
  await openFile(visitor, Buffer.from("h8 <b>"));
  await expect(visitor.toast).toContainText('move 2: "<b>" is not a move');
  await openFile(visitor, Buffer.alloc(9 << 20, " "));
  await expect(visitor.toast).toContainText("over the limit of 8 MiB");
  await expect(visitor.marks).toHaveCount(1);
  await visitor.open(link(server, "h8h8"));
  await expect(visitor.toast).toContainText("already taken");
});

test("the solver shows a win to the five, and saves its proof", async ({ visitor, server }) => {
  const { page } = visitor;
  await visitor.open(link(server, "h8a1i8a15j7o1j6o15"));
  await visitor.unfold("Forced wins and defences");
  await page.getByLabel("What to look for").selectOption("The shortest win");
  await visitor.button("Solve").click();
  await expect(page.locator("#verdict")).toHaveText("X wins by continuous threats.");
  await page.locator("#wins button").click();
  await expect(visitor.status).toHaveText("X wins!");
  expect(String(await download(visitor, "Save the proof as SGF"))).toContain("Any other move");
  await visitor.button("To the start").click();
  await expect(page.locator("#wins button")).toHaveCount(0);
});

test("the defences are marked on the board", async ({ visitor, server }) => {
  await visitor.open(link(server, "a1o1b1o3c1o5d1"));
  await visitor.unfold("Forced wins and defences");
  await visitor.page.getByLabel("Mark every move that does not lose").check();
  await expect(visitor.page.locator(".cell.suggested")).toHaveCount(1);
  await expect(visitor.cell("e1")).toHaveClass(/suggested/);
});

test("rows count from the bottom on request, and a game may hold passes and end in a foul", async ({
  visitor,
  server,
}) => {
  const { page } = visitor;
  await visitor.open(link(server, "a1"));
  await visitor.unfold("Open, save and share");
  await page.getByLabel("Count rows from the bottom").check();
  await expect(visitor.cell("a15")).toHaveAttribute("aria-label", /, X/);
  await openFile(visitor, Buffer.from("(;RU[RIF];B[fh];W[];B[gh];W[];B[hf];W[];B[hg];W[];B[hh])"));
  await page.waitForURL(/renju/);
  await page.reload();
  await expect(visitor.status).toHaveText("O wins!");
  await expect(page.locator("#explanation")).toContainText("two threes");
  await expect(page.locator("#moves .X").nth(2)).toHaveText("3. h10");
});
