import { expect, PHONE, studyLink as link, test } from "./fixtures.js";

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
  expect(await visitor.download("Save the review as SGF")).toContain("BM[2]C[Move ");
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
  await expect(friend.page.locator("#moves .main button")).toHaveCount(6);
});

test("stones are set up beside the game", async ({ visitor, server }) => {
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
  expect(await visitor.download("Save SGF")).toContain("AW[ba][ca][da]AE[hh]PL[W]");
  await expect(visitor.rows).toHaveText(["1. h82. a1", "set-up"]);
});

test("files open however they were saved, and what they hold stays text", async ({ visitor, server }) => {
  const { page } = visitor;
  const name = "<img src=x onerror=alert(1)> Đức";
  const sgf = `(;GM[4]SZ[19]RU[Renju]PB[${name}]\r\n;B[jj];W[ss])\r\n(;GM[4];B[aa])`;
  await visitor.open(`${server.url}#study`);
  await visitor.unfold("Open, save and share");
  await visitor.openFile(Buffer.from(`\ufeff${sgf}`, "utf16le"));
  await expect(page.locator("#names")).toHaveText(`X: ${name}`);
  await expect(page.locator("#rule-name")).toHaveText("Rules: Renju");
  expect(await visitor.download("Save SGF")).toMatch(/RU\[Renju\]PB\[<img.*Đức\].*;B\[jj\]\n;W\[ss\]\)/s);
  const psq = await visitor.download("Save .psq");

  await page.locator("#games button").nth(1).click();
  await expect(page.locator("#moves")).toHaveText("1. a1");
  await visitor.openFile(psq);
  await expect(page.locator("#moves")).toHaveText("1. j102. s19");
  await page.locator("#pasted").fill("H8, i9\n7,9");
  await visitor.button("Open the text").click();
  await expect(page.locator("#moves")).toHaveText("1. h82. i93. h10");
});

test("a bad file or link is refused by cause, and the board stays", async ({ visitor, server }) => {
  await visitor.open(link(server, "h8"));
  await visitor.page.clock.install();
  await visitor.openFile("h8 <b>");
  await expect(visitor.toast).toContainText('move 2: "<b>" is not a move');
  await visitor.page.clock.fastForward("05:00");
  await expect(visitor.toast).toBeVisible();
  await visitor.status.click();
  await expect(visitor.toast).toBeHidden();
  await visitor.openFile(Buffer.alloc(9 << 20, " "));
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
  const [number, stroke] = await Promise.all(
    [".tried b", "#strike"].map((it) =>
      page
        .locator(it)
        .last()
        .evaluate((node) => getComputedStyle(node).zIndex),
    ),
  );
  expect(Number(number)).toBeGreaterThan(Number(stroke));
  expect(await visitor.download("Save the proof as SGF")).toContain("Any other move");
  await visitor.button("To the start").click();
  await expect(page.locator("#wins button")).toHaveCount(0);
});

test("the defences are marked on the board, even without the best moves", async ({ visitor, server }) => {
  await visitor.open(link(server, "a1o1b1o3c1o5d1"));
  await visitor.page.locator("#analysing").uncheck();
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
  await visitor.openFile(Buffer.from("(;RU[RIF];B[fh];W[];B[gh];W[];B[hf];W[];B[hg];W[];B[hh])"));
  await page.waitForURL(/renju/);
  await page.reload();
  await expect(visitor.status).toHaveText("O wins!");
  await expect(page.locator("#explanation")).toContainText("two threes");
  await expect(page.locator("#moves .X").nth(2)).toHaveText("3. h10");
});

test("a text is read by what it states, and not by the game before it", async ({ visitor, server }) => {
  const { page } = await visitor.study(server);
  for (const [text, moves, rule] of [
    ["https://a.example/#study?v=1&size=19x19&rule=renju&moves=s19", "1. s19", "Renju"],
    ["https://www.gomocalc.com/#/h8a1", "1. h82. a15", "Caro"],
    ["https://renju-note.com/#g:H8H9,c:2", "1. h82. h7", "Renju"],
    ["1 h8 2 i9?? 3 j9 1-0", "1. h82. i9??3. j9", "Caro"],
  ]) {
    await visitor.paste(text);
    await expect(visitor.rows).toHaveText([moves]);
    await expect(page.locator("#rule-name")).toHaveText(`Rules: ${rule}`);
  }
  await expect(visitor.status).toHaveText("X won");
  await visitor.paste("(;AB[aa:ea]AW[ab:db])");
  await expect(visitor.status).toHaveText("X wins!");
});

test("a library, a .pos file and another encoding open", async ({ visitor, server }) => {
  await visitor.study(server);
  const bytes = (text) => Buffer.from(text, "latin1");
  await visitor.openFile(
    bytes(`\xffRenLib\xff\x03\x04${"\xff".repeat(10)}\x78\x00\x69\xc8one\0\x79\x41\0\x01a\0`),
  );
  await expect(visitor.rows).toHaveText(["1. h82. i7one", "2. i8"]);
  await visitor.button("One move forward").click();
  await expect(visitor.cell("i8")).toHaveText("a");
  await visitor.openFile(bytes("\x02\x70\x00"));
  await expect(visitor.rows).toHaveText(["1. h82. a1"]);
  await visitor.openFile(bytes("(;CA[Shift_JIS]RU[caro]PB[\x95\x5d\x95\x5c];B[hh])"));
  await expect(visitor.page.locator("#names")).toHaveText("X: 評表");
  await visitor.openFile(bytes("(;RU[caro]PB[Andr\xe9];B[hh])"));
  await expect(visitor.toast).toContainText("not in the encoding UTF-8");
});

test("a bad first game hides no other, and a phone shows the board", async ({ newVisitor, server }) => {
  const visitor = await (await newVisitor({ ...PHONE, locale: "vi" })).study(server);
  const { page } = visitor;
  await page.locator("summary").last().click();
  await page.locator("#pasted").fill("(;B[hh];W[hh])(;B[aa])");
  await page.locator("#open-pasted").click();
  await expect(visitor.rows).toHaveText(["1. a1"]);
  await expect(visitor.cell("a1")).toBeInViewport();
  await page.locator("#games button").first().click();
  await expect(visitor.toast).toContainText("nước 2 (h8): ô này đã có quân");
});

test("the arrow keys step after a click on the board or on a switch", async ({ visitor, server }) => {
  const { page } = await visitor.study(server, "h8a1");
  await page.keyboard.press("ArrowLeft");
  await expect(visitor.marks).toHaveCount(1);
  await visitor.play("b2");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(visitor.cell("a1")).toHaveClass(/last/);
  await page.keyboard.press("ArrowLeft");
  await expect(visitor.marks).toHaveCount(1);
});
