// The game tree on the analysis board: nothing that a person adds is lost.

import { expect, IGNORED_THREE, test, X_WINS } from "./fixtures.js";

const reviewed = async (visitor) => {
  await visitor.button("Review the game").click();
  await expect(visitor.page.locator("#graph .curve")).toBeAttached();
};

test("two lines and the review are back after a reload", async ({ visitor, server }) => {
  await visitor.study(server, IGNORED_THREE);
  await reviewed(visitor);
  await visitor.button("2. h8").click();
  await visitor.play("o1 o2");
  await visitor.button("Back to the game").click();
  await visitor.play("n1");
  const before = await visitor.sgf();
  expect(before).toMatch(/\(;B\[oa\];W\[ob\]\)\(;B\[na\]\)/);
  await visitor.page.reload();
  await expect(visitor.cell("n1")).toHaveClass(/last/);
  await expect(visitor.page.locator("#remarks")).toContainText("lost the game");
  expect(await visitor.sgf()).toBe(before);
});

test("an SGF keeps all that it held through a review, and opens with that review", async ({
  visitor,
  server,
}) => {
  const { page } = await visitor.study(server);
  await visitor.openFile(
    "(;RU[caro]PB[Ann]RE[W+R]XY[1];B[hh]C[<b>mine]TR[aa](;W[ii];B[jj])(;W[hi]C[better]))",
  );
  await expect(visitor.status).toHaveText("O won by resignation");
  await expect(visitor.rows).toHaveText(["1. h8<b>mine2. i9", "2. h9better", "3. j10"]);
  await reviewed(visitor);
  await expect(page.locator("#remarks .X").first()).toBeVisible();
  await visitor.unfold("Open, save and share");
  const saved = await visitor.download("Save SGF");
  for (const part of ["PB[Ann]", "RE[W+R]", "XY[1]", "C[<b>mine\n", "TR[aa]", "C[better"]) {
    expect(saved).toContain(part);
  }
  await visitor.paste("a1");
  await expect(page.locator("#chart")).toBeHidden();
  await visitor.openFile(saved);
  await expect(page.locator("#chart")).toBeVisible();
  expect(await visitor.download("Save SGF")).toBe(saved);
});

test("a remark's lines are shown, and the game stays the main line", async ({ visitor, server }) => {
  const { page } = await visitor.study(server, IGNORED_THREE);
  await reviewed(visitor);
  const remark = page.locator("#remarks li", { hasText: "lost the game" });
  await remark.getByText("Why?").click();
  await expect(visitor.status).toHaveText("X wins!");
  await expect(page.locator(".cell.tried").first()).toBeVisible();
  await remark.getByText("Show the line").click();
  await expect(page.locator(".cell.rejected")).toHaveCount(1);
  const moves = (await visitor.sgf())
    .replace(/C\[.*?\]|FSREMARK\[.*?\]/g, "")
    .match(/;[BW]\[..\]|\)/g)
    .join("");
  expect(moves).toMatch(/^;B\[fo\];W\[hh\];B\[go\];W\[cc\];B\[ho\];W\[aa\];B\[io\];W\[eo\];B\[jo\]\);/);
});

test("a move after an unfinished game is a variation, and the review can go deeper", async ({
  visitor,
  server,
}) => {
  const { page } = await visitor.study(server, "h8i9");
  await reviewed(visitor);
  await visitor.play("a1");
  await expect(page.locator("#moves .variation").last()).toHaveText("3. a1");
  await expect(page.locator("#review-nodes")).toContainText("20,000");
  await visitor.button("Review deeper").click();
  await expect(page.locator("#review-nodes")).toContainText("100,000");
  await expect(visitor.cell("a1")).toHaveClass(/last/);
});

test("a line is promoted, commented and deleted, and each edit is undone", async ({ visitor, server }) => {
  const { page } = await visitor.study(server, "h8i9");
  await visitor.button("One move back").click();
  await visitor.play("a1 b2");
  const states = [["1. h82. i9", "2. a13. b2"]];
  const edit = async (action, ...rows) => {
    await action;
    await expect(visitor.rows).toHaveText(rows);
    states.push(rows);
  };
  await edit(visitor.button("Promote").click(), "1. h82. a1", "2. i9", "3. b2");
  await edit(page.locator("#comment").pressSequentially("a ] b"), "1. h82. a1", "2. i9", "3. b2a ] b");
  await edit(page.locator("#glyph").selectOption("!?"), "1. h82. a1", "2. i9", "3. b2!?a ] b");
  await visitor.button("2. a1").click();
  await edit(visitor.button("Delete from here").click(), "1. h82. i9");
  for (const rows of states.slice(0, -1).reverse()) {
    await visitor.button("Undo the edit").click();
    await expect(visitor.rows).toHaveText(rows);
  }
  await page.keyboard.press("Control+Shift+Z");
  await expect(visitor.rows).toHaveText(states[1]);
});

test("Study shows the pasted game again, until a move is played", async ({ visitor, server }) => {
  const { page } = await visitor.study(server);
  await visitor.paste("a1 b2 c3");
  await expect(visitor.marks).toHaveCount(3);
  await page.locator("#to-play").click();
  await expect(visitor.marks).toHaveCount(0);
  await page.reload();
  await page.locator("#to-study").click();
  await expect(visitor.marks).toHaveCount(3);
  await page.locator("#to-play").click();
  await visitor.playFriend();
  await visitor.play("h8");
  await page.locator("#to-study").click();
  await expect(visitor.rows).toHaveText(["1. h8"]);
  await visitor.button("Undo the edit").click();
  await expect(visitor.marks).toHaveCount(3);
});

test("after a puzzle is solved a tap is a move, and a cleared board comes back", async ({
  visitor,
  server,
}) => {
  const { page } = await visitor.study(server);
  await visitor.unfold("Set up stones");
  await page.locator("#tool [value=label]").check();
  await visitor.cell("b2").click();
  await expect(visitor.cell("b2")).toHaveText("A");
  await page.locator("#tool [value=X]").check();
  await visitor.play("g8 h8 i8");
  await visitor.unfold("Forced wins and defences");
  await visitor.button("Solve").click();
  await expect(page.locator("#verdict")).toContainText("X wins");
  await visitor.play("j8 k8");
  await expect(visitor.rows).toHaveText(["1. j82. k8"]);
  await visitor.button("Clear the board").click();
  await expect(visitor.marks).toHaveCount(0);
  await visitor.button("Undo the edit").click();
  await expect(visitor.marks).toHaveCount(5);
});

test("a game played as blue O opens the same from SGF and from .psq", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.playFriend();
  await page.locator("#order").selectOption("noughts");
  await expect(visitor.status).toHaveText("O to move");
  await visitor.play(X_WINS);
  await page.locator("#to-study").click();
  await visitor.unfold("Open, save and share");
  await page.locator("#assumed-rule").selectOption("renju");
  for (const file of [await visitor.download("Save SGF"), await visitor.download("Save .psq")]) {
    await visitor.paste("a1");
    await expect(page.locator("#rule-name")).toHaveText("Rules: Renju");
    await visitor.openFile(file);
    await expect(visitor.status).toHaveText("O wins!");
    await expect(page.locator("#rule-name")).toHaveText("Rules: Caro");
  }
});

test("a missed win is a puzzle that takes either winning move", async ({ visitor, server }) => {
  const { page } = await visitor.study(server, "f15o1g15h1h15a1a8i15");
  await reviewed(visitor);
  for (const answer of ["e15", "i15"]) {
    await page.getByRole("button", { name: "Try again as X" }).click();
    await expect(visitor.status).toHaveText("Find a forced win for X");
    await expect(page.locator("#moves")).toBeHidden();
    await expect(visitor.marks).toHaveCount(6);
    if (answer === "e15") {
      await visitor.cell("o9").click();
      await expect(visitor.status).toContainText("No win was found after o9");
    }
    await visitor.play(answer);
    await expect(visitor.status).toContainText(`Right: ${answer} (wins in`);
    await visitor.button("Back to the review").click();
  }
  await page.getByRole("button", { name: "Try again as O" }).click();
  await visitor.button("Show the answer").click();
  await expect(visitor.status).toContainText(/answer: [ei]15/);
});

test("a tree of 20,000 moves is listed folded, and can be stepped through and edited", async ({
  visitor,
  server,
}) => {
  const { page } = await visitor.study(server);
  const letters = "abcdefghij";
  const row = (rows, side, after) =>
    [...rows].flatMap((y) => [...letters].map((x) => `(;${side}[${x}${y}]${after})`)).join("");
  await visitor.openFile(
    `(;RU[caro]${row("ab", "B", row("cde", "W", row("fgh", "B", "")))}${row("i", "B", row("j", "W", row("klmno", "B", "")))})`,
  );
  await expect(visitor.marks).toHaveCount(3);
  await visitor.button("To the start").click();
  await visitor.button("1. j2…").click();
  await visitor.button("2. j5…").click();
  await visitor.button("3. j8").click();
  await visitor.play("o15");
  expect(await page.locator("#moves button").count()).toBeLessThan(200);
  await page.reload();
  await expect(visitor.cell("o15")).toHaveClass(/last/);
  expect((await visitor.sgf()).split(";").length).toBeGreaterThan(20_000);
});
