// Clocks, endings and Swap2 on one device.

import { expect, test, Visitor } from "./fixtures.js";

const setHidden = (page, hidden) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("a clock runs only in sight, outlasts a reload, and ends the game", async ({ newVisitor, server }) => {
  const visitor = await newVisitor();
  const { page, clocks } = visitor;
  await page.clock.install({ time: 0 });
  await visitor.open(server.url);
  await visitor.playFriend();
  await page.getByLabel("Clock").selectOption("3+2");
  await page.clock.pauseAt(3_600_000);
  await visitor.play("h8");
  await page.clock.runFor(20_000);
  await expect(clocks).toHaveText(["3:02", "2:40"]);
  await setHidden(page, true);
  await page.clock.runFor(30_000);
  await setHidden(page, false);
  await page.reload();
  await expect(clocks).toHaveText(["3:02", "2:40"]);
  await visitor.play("i9");
  await expect(clocks).toHaveText(["3:02", "2:42"]);
  await page.clock.fastForward(182_000);
  await expect(visitor.status).toHaveText("O wins!");
  await expect(visitor.explanation).toHaveText("X ran out of time.");
  await expect(visitor.score).toHaveText("0 : 1");
  await page.clock.resume();
  await visitor.button("Review").click();
  expect(await visitor.sgf()).toContain("RE[W+T]");
});

test("a tab that was left behind loses no game on time", async ({ newVisitor, server }) => {
  const first = await newVisitor();
  await first.page.clock.install();
  await first.open(server.url);
  await first.playFriend();
  await first.chooseClock("20+10");
  await first.play("d4 d5 e4 e5 f4 f5 g4 g5");
  const second = await new Visitor(await first.page.context().newPage()).open(server.url);
  await second.play("h4");
  await first.page.clock.fastForward("30:00");
  await expect(first.status).toHaveText("X wins!");
  for (const tab of [first, second]) await expect(tab.score).toHaveText("1 : 0");
});

test("the computer declines an early draw, and the library knows a resignation", async ({ visitor }) => {
  await visitor.play("a1");
  await visitor.button("Offer a draw").click();
  await expect(visitor.toast).toHaveText("The computer declines the draw.");
  await visitor.confirm("Resign");
  await expect(visitor.status).toHaveText("The computer wins");
  await expect(visitor.explanation).toHaveText("X resigned.");
  await visitor.button("Review").click();
  await visitor.unfold("Library");
  await expect(visitor.entries).toHaveText([/O won by resignation/]);
  expect(await visitor.sgf()).toContain("RE[W+R]");
});

test("friends on one device agree to a draw, and can take that back", async ({ visitor }) => {
  await visitor.playFriend();
  await visitor.play("h8");
  await visitor.button("Offer a draw").click();
  await expect(visitor.page.locator("#question-text")).toHaveText("O offers a draw. Does X agree?");
  await visitor.button("Agree").click();
  await expect(visitor.status).toHaveText("A draw by agreement");
  await visitor.button("Undo").click();
  await expect(visitor.status).toHaveText("O to move");
});

test("under Swap2 the computer takes the better side, or opens and lets the person choose", async ({
  visitor,
}) => {
  await visitor.chooseSwap2();
  await expect(visitor.status).toHaveText("You: place stone 1 of 3 (X)");
  await visitor.play("h8 a1 i8");
  await expect(visitor.explanation).toHaveText("The sides are chosen: you play O.");
  await expect(visitor.status).toHaveText("Your move (O)");

  await visitor.page.getByLabel("You go").selectOption("second");
  await visitor.page.locator("#yes").click();
  await expect(visitor.status).toHaveText("You: choose a side");
  await visitor.page.reload();
  await visitor.button("Play as X").click();
  await expect(visitor.status).toHaveText("Your move (X)");
  await expect(visitor.marks).toHaveCount(4);
});

test("under Swap2 a friend's win follows them to the other mark", async ({ visitor }) => {
  await visitor.playFriend();
  await visitor.chooseSwap2();
  await visitor.play("d4 d5 e4");
  await expect(visitor.status).toHaveText("Player 2: choose a side");
  await visitor.button("Play as X").click();
  await expect(visitor.status).toHaveText("Player 1 to move (O)");
  await visitor.play("e5 f4 f5 g4 g5 h4");
  await expect(visitor.page.locator("#score")).toHaveText("Player 1 O 0 : 1 Player 2 X");
});
