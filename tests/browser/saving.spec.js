import { expect, test, Visitor, X_WINS } from "./fixtures.js";

const SAVE = {
  version: 1,
  opponent: "friend",
  level: "hard",
  side: "X",
  size: "19x19",
  rule: "caro-exact",
  click_twice: false,
  first_mark: "O",
  alternates: true,
  score: { wins: 3, losses: 4, x_wins: 5, o_wins: 6 },
  moves: "h8i9",
};

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function openWith(visitor, url, save) {
  await visitor.page.goto(`${url}icons/icon.svg`);
  await visitor.page.evaluate((save) => localStorage.setItem("fivestone.play", save), save);
  return visitor.open(url);
}

test("settings, score, game and drawings are back after a reload", async ({ visitor }) => {
  await visitor.playFriend();
  await visitor.play(X_WINS);
  await visitor.button("New game").click();
  await expect(visitor.marks).toHaveCount(0);
  await visitor.play("h8 i9 j10");
  const drawings = () =>
    visitor.marks.evaluateAll((marks) =>
      marks.map((mark) => new XMLSerializer().serializeToString(mark.firstChild)),
    );
  const before = await drawings();
  await visitor.page.reload();
  await expect(visitor.status).toHaveText("O to move");
  await expect(visitor.score).toHaveText("1 : 0");
  expect(await drawings()).toEqual(before);
});

test("two tabs keep a game each, and share the score", async ({ visitor, server }) => {
  await visitor.playFriend();
  await visitor.play("a1 b2");
  const other = await new Visitor(await visitor.page.context().newPage()).open(server.url);
  await other.play(X_WINS);
  await expect(visitor.score).toHaveText("1 : 0");
  await visitor.play("c3");
  for (const [tab, marks] of [
    [visitor, 3],
    [other, 11],
  ]) {
    await tab.page.reload();
    await expect(tab.marks).toHaveCount(marks);
    await expect(tab.score).toHaveText("1 : 0");
  }
});

test("a game that two tabs show counts once, and a hint changes no other tab's game", async ({
  newVisitor,
  server,
}) => {
  const score = { wins: 0, losses: 0, x_wins: 2, o_wins: 0 };
  const save = { ...SAVE, first_mark: "X", alternates: false, score, moves: "d4d5e4e5f4f5g4g5" };
  const first = await openWith(await newVisitor(), server.url, JSON.stringify(save));
  await first.button("Hint").click();
  await expect(first.status).toContainText("Hint: ");
  const openTab = async () => new Visitor(await first.page.context().newPage()).open(server.url);
  const tabs = [first, await openTab()];
  for (const [act, marks, score] of [
    [(tab) => tab.play("h4"), 9, "3 : 0"],
    [(tab) => tab.button("Undo").click(), 8, "2 : 0"],
  ]) {
    for (const tab of tabs) {
      await act(tab);
      await expect(tab.marks).toHaveCount(marks);
      for (const { score: shown } of tabs) await expect(shown).toHaveText(score);
    }
  }
  await tabs[1].play("h4");
  await first.play("a1 h5");
  await expect(first.status).toHaveText("O wins!");
  for (const marks of [9, 8]) {
    await expect(first.score).toHaveText("3 : 0");
    await first.button("Undo").click();
    await expect(first.marks).toHaveCount(marks);
  }
  await tabs[1].button("Undo").click();
  await tabs[1].play("a1 a2");
  await first.button("Hint").click();
  await expect(first.status).toContainText("Hint: ");
  await expect((await openTab()).marks).toHaveCount(10);
});

test("the theme is right before the page starts, and alike in all tabs", async ({ visitor, server }) => {
  const other = await new Visitor(await visitor.page.context().newPage()).open(server.url);
  await visitor.button("Dark theme").click();
  await expect(other.page.locator("html")).toHaveCSS("color-scheme", "dark");
  await other.page.route("**/main.js", (route) => route.abort());
  await other.page.reload();
  await expect(other.page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a save of version 1 opens whole", async ({ newVisitor, server }) => {
  const visitor = await openWith(await newVisitor(), server.url, JSON.stringify(SAVE));
  await expect(visitor.score).toHaveText("5 : 6");
  await visitor.play("j9");
  const saved = JSON.parse((await stored(visitor.page))["fivestone.play"]);
  expect(saved).toMatchObject({ ...SAVE, moves: "h8i9j9" });
});

test("preferences of version 1 are followed", async ({ newVisitor, server }) => {
  const visitor = await newVisitor();
  const preferences = JSON.stringify({ version: 1, language: "vi", theme: "dark", rows: "bottom" });
  await visitor.page.addInitScript(
    (text) => localStorage.setItem("fivestone.preferences", text),
    preferences,
  );
  await visitor.open(`${server.url}#study?v=1&size=15x15&rule=caro&moves=h8i9j8&variation=h8a1b1&ply=2`);
  await expect(visitor.page.locator("html[lang=vi][data-theme=dark]")).toHaveCount(1);
  await expect(visitor.rows).toHaveText(["1. h82. i7", "2. a153. b15", "3. j8"]);
  await expect(visitor.cell("a15")).toHaveClass(/last/);
});

for (const [kind, save, notice] of [
  ["damaged", '{"version": 1, "moves": "h8', "set aside"],
  ["newer", JSON.stringify({ ...SAVE, version: 4 }), "newer version"],
]) {
  test(`a ${kind} save is said, and never written over`, async ({ newVisitor, server }) => {
    const visitor = await openWith(await newVisitor(), server.url, save);
    await expect(visitor.page.locator("#banners")).toContainText(notice);
    await visitor.play("h8");
    await expect(visitor.marks).toHaveCount(2);
    expect(Object.values(await stored(visitor.page))).toContain(save);
  });
}

test("blocked storage is said, and play goes on", async ({ newVisitor, server }) => {
  const visitor = await newVisitor();
  await visitor.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await visitor.open(server.url);
  await expect(visitor.page.locator("#banners")).toContainText("does not let the page save");
  await visitor.playFriend();
  await visitor.play(X_WINS);
  await expect(visitor.score).toHaveText("1 : 0");
});
