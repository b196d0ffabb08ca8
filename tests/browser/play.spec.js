import { expect, PHONE, test, X_WINS } from "./fixtures.js";

test("every level replies, and undo takes back both moves", async ({ visitor }) => {
  await visitor.page.locator("#levels summary").click();
  for (const level of await visitor.page.locator("#level input").all()) {
    await level.check();
    await visitor.play("h8");
    await expect(visitor.marks).toHaveCount(2);
    await visitor.button("Undo").click();
    await expect(visitor.marks).toHaveCount(0);
  }
  await expect(visitor.page.locator("#level-name")).toHaveText("Level: Master");
});

test("undo works while the computer thinks, and its answer is dropped", async ({ visitor }) => {
  await visitor.chooseLevel("master");
  await visitor.play("h8");
  await visitor.button("Undo").click();
  await expect(visitor.marks).toHaveCount(0);
  await visitor.button("Hint").click();
  await expect(visitor.status).toContainText("Hint: ");
  await expect(visitor.page.locator(".cell.suggested")).toHaveCount(1);
  await expect(visitor.marks).toHaveCount(0);
});

test("a win is struck through and counted, and neighbours are drawn differently", async ({ visitor }) => {
  await visitor.page.emulateMedia({ reducedMotion: "no-preference" });
  await visitor.playFriend();
  await visitor.play(X_WINS);
  await expect(visitor.status).toHaveText("X wins!");
  await expect(visitor.score).toHaveText("1 : 0");
  await expect(visitor.page.locator("#strike path")).toHaveCount(1);
  await expect(visitor.cell("h4")).toHaveClass(/last/);
  await expect(visitor.cell("h4").locator("path").first()).toHaveCSS("animation-name", "pen");
  const strokes = await visitor.page
    .locator(".cell .X path:first-child")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  expect(new Set(strokes.slice(0, 4)).size).toBe(4);
  await visitor.button("Undo").click();
  await expect(visitor.score).toHaveText("0 : 0");
});

test("a blocked five is explained, and wins with the switch off", async ({ visitor }) => {
  const moves = "d4 c4 e4 i4 f4 a1 g4 a3 h4";
  await visitor.playFriend();
  await visitor.play(moves);
  await expect(visitor.page.locator("#explanation")).toContainText("both ends are blocked");
  await expect(visitor.page.locator("#strike .void")).toHaveCount(1);
  const blocking = visitor.page.getByRole("switch", { name: "Block both ends" });
  await blocking.click();
  await visitor.page.locator("#no").click();
  await expect(blocking).toBeChecked();
  await expect(visitor.marks).toHaveCount(9);
  await blocking.click();
  await visitor.page.locator("#yes").click();
  await expect(visitor.page.locator("#rule-name")).toHaveText("Rules: Freestyle");
  await visitor.play(moves);
  await expect(visitor.status).toHaveText("X wins!");
});

test("the other rules and sizes are further in, and Renju's fouls are marked", async ({ visitor }) => {
  await visitor.playFriend();
  await visitor.unfold("More settings");
  await visitor.page.locator("#size").getByLabel("Width").fill("20");
  await visitor.page.locator("#size").getByLabel("Height").fill("12");
  await visitor.button("Set").click();
  await expect(visitor.page.getByRole("gridcell")).toHaveCount(240);
  for (const rule of ["standard", "caro-exact", "renju"])
    await visitor.page.locator("#rule").selectOption(rule);
  await visitor.play("f8 a1 g8 a3 h6 a5 h7 a7");
  await expect(visitor.cell("h8")).toHaveAttribute("aria-label", "h8, forbidden");
  await visitor.cell("h8").click();
  await expect(visitor.toast).toContainText("forbidden");
  await visitor.confirm("New game");
  for (const rule of ["Caro", "Renju"]) {
    await visitor.page.getByRole("switch", { name: "Block both ends" }).click();
    await expect(visitor.page.locator("#rule-name")).toContainText(rule);
  }
});

test("one can go second, take turns, or go first as a nought", async ({ visitor }) => {
  const order = visitor.page.getByLabel("You go");
  await order.selectOption("noughts");
  await expect(visitor.status).toHaveText("Your move (O)");
  await order.selectOption("second");
  await expect(visitor.page.locator(".cell .X")).toHaveCount(1);
  await order.selectOption("alternate");
  await visitor.play("a1");
  await visitor.button("New game").click();
  await visitor.page.locator("#yes").click();
  await expect(visitor.status).toHaveText("Your move (X)");
  await expect(visitor.marks).toHaveCount(0);
});

test("on a phone 19x19 fits, and a mark takes two taps until that is turned off", async ({
  newVisitor,
  server,
}) => {
  const visitor = await (await newVisitor(PHONE)).open(server.url);
  await visitor.playFriend();
  await visitor.page.getByLabel("19×19").check();
  await visitor.cell("s19").tap();
  await visitor.cell("s18").tap();
  await expect(visitor.status).toHaveText("Tap s18 again to place it");
  await expect(visitor.marks).toHaveCount(0);
  await visitor.cell("s18").tap();
  await expect(visitor.marks).toHaveCount(1);
  expect((await visitor.cell("s18").boundingBox()).width).toBeGreaterThan(18);
  expect(await visitor.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await visitor.unfold("More settings");
  await visitor.page.getByLabel("Tap twice to place").uncheck();
  await visitor.button("Undo").tap();
  await expect(visitor.marks).toHaveCount(0);
  await visitor.cell("a1").tap();
  await expect(visitor.marks).toHaveCount(1);
});

test("the keyboard plays, and a screen reader hears each move", async ({ visitor }) => {
  const { keyboard } = visitor.page;
  for (const key of [...Array(5).fill("Tab"), "ArrowUp", "End", "ArrowRight", "Enter"])
    await keyboard.press(key);
  await expect(visitor.page.getByRole("log")).toContainText(/X played o7\..*O played \w+\./);
  await expect(visitor.cell("o7")).toBeFocused();
  for (const key of ["Tab", "Enter"]) await keyboard.press(key);
  await expect(visitor.marks).toHaveCount(0);
});

test("language, theme and motion follow the browser, and a choice lasts", async ({ newVisitor, server }) => {
  const visitor = await newVisitor({ locale: "vi-VN", colorScheme: "dark", reducedMotion: "reduce" });
  const root = visitor.page.locator("html");
  await visitor.open(server.url);
  await expect(visitor.status).toHaveText("Đến lượt bạn (X)");
  await expect(root).toHaveCSS("color-scheme", "dark");
  await visitor.play("h8");
  await expect(visitor.cell("h8").locator("path").first()).toHaveCSS("animation-name", "none");
  await visitor.page.locator("#language").click();
  await visitor.button("Dark theme").click();
  await visitor.page.reload();
  await expect(visitor.status).toHaveText("Your move (X)");
  await expect(root).toHaveAttribute("lang", "en");
  await expect(root).toHaveCSS("color-scheme", "light");
});

test("the slider picks a rating, which follows the results under Match my strength", async ({ visitor }) => {
  const { page } = visitor;
  await page.locator("#levels summary").click();
  await expect(page.locator("#level .elo").last()).toHaveText("2400+");
  await page.getByRole("slider", { name: "Rating" }).fill("1900");
  await expect(page.locator("#level-name")).toHaveText("Rating: 1900");
  await expect(page.locator("#level :checked")).toHaveCount(0);
  await page.getByLabel("Match my strength").check();
  for (const name of "a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15 g15 i15 k15 m15 o15".split(" ")) {
    await expect(visitor.status).toContainText(/Your move|wins/);
    if (await visitor.button("Hint").isHidden()) break;
    if (!/, [XO]/.test(await visitor.cell(name).getAttribute("aria-label"))) await visitor.play(name);
  }
  await expect(page.locator("#level-line")).toHaveText("Next game: 1800");
  await page.reload();
  await visitor.button("New game").click();
  await expect(page.locator("#level-name")).toHaveText("Rating: 1800");
});
