import { expect, studyLink, test, Visitor, X_WINS } from "./fixtures.js";

const showLibrary = (visitor) => visitor.unfold(/^Library$/);

test("finished games and edited studies are listed, named, exported and deleted", async ({
  visitor,
  server,
}) => {
  const { page, entries } = visitor;
  await page.evaluate(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await visitor.playFriend();
  await visitor.play(X_WINS);
  await page.waitForFunction(() => window.hasAsked);
  await visitor.button("Review").click();
  await expect(page.locator("#chart")).toBeVisible();
  await visitor.study(server, "a1");
  await showLibrary(visitor);
  await expect(entries).toHaveText([/X won · Moves: 9/]);
  await visitor.play("b2");
  await expect(entries).toHaveCount(2);
  await visitor.button("Rename Game").click();
  await page.keyboard.type("<i>Final]");
  await page.keyboard.press("Enter");
  await expect(entries.first()).toContainText("<i>Final]");

  const other = await new Visitor(await page.context().newPage()).study(server);
  await showLibrary(other);
  await other.entries.first().getByRole("button").first().click();
  await expect(other.page.locator("#chart")).toBeVisible();
  const file = await other.download("Export the library");
  await other.button("Delete <i>Final]").click();
  await other.page.locator("#yes").click();
  await expect(other.entries).toHaveCount(1);
  await other.openFile(file);
  await other.page.locator("#games button", { hasText: "<i>Final]" }).click();
  await expect(other.status).toHaveText("X wins!");
  await other.button("Keep this game").click();
  await expect(other.entries).toHaveCount(2);
});

test("an online game is kept with its resignation", async ({ visitor, newVisitor }) => {
  await visitor.button("Play with a friend online").click();
  await expect(visitor.status).toContainText("Waiting");
  await visitor.play("h8");
  const guest = await (await newVisitor()).sit(visitor.page.url());
  await guest.play("i9");
  await guest.button("Resign").click();
  await guest.page.locator("#yes").click();
  await expect(visitor.status).toHaveText("You win!");
  await visitor.page.locator("#to-study").click();
  await showLibrary(visitor);
  await expect(visitor.entries).toHaveText([/X won by resignation/]);
});

test("two tabs that edit one study both keep their work", async ({ visitor, server }) => {
  await visitor.study(server);
  await visitor.play("h8");
  const other = await new Visitor(await visitor.page.context().newPage()).study(server, "o1");
  await showLibrary(other);
  await other.entries.getByRole("button").first().click();
  await expect(other.rows).toHaveText(["1. h8"]);
  await other.play("a1");
  await expect(other.entries).toContainText("Moves: 2");
  await visitor.play("b2");
  await expect(visitor.page.locator("#banners")).toContainText("both versions");
  const file = await other.download("Export the library");
  expect(file.match(/W\[..\]/g)).toEqual(["W[aa]", "W[bb]"]);
});

test("a full library says so, and loses neither the old nor the new", async ({ visitor, server }) => {
  const { page } = await visitor.study(server);
  await showLibrary(visitor);
  await visitor.play("h8");
  await expect(visitor.entries).toHaveCount(1);
  // The entry is written and its text is not, so half a change must be taken back.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name === "texts") throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await visitor.play("i9");
  await expect(page.locator("#banners")).toContainText("The library is full");
  await expect(visitor.entries).toHaveText([/Moves: 2 · not saved/]);
  expect(await visitor.download("Export the library")).toContain(";W[ii]");

  const other = await new Visitor(await page.context().newPage()).study(server);
  await showLibrary(other);
  await expect(other.entries).toHaveText([/Moves: 1/]);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await showLibrary(visitor);
  await expect(visitor.entries).toHaveText([/Moves: 2 · .*\d/]);
});

test("a library of a newer version is left alone", async ({ visitor, server }) => {
  const { page } = visitor;
  const version = (wanted) =>
    new Promise(
      (resolve) =>
        (indexedDB.open("fivestone", wanted).onsuccess = ({ target }) => resolve(target.result.version)),
    );
  await page.evaluate(version, 2);
  await visitor.study(server);
  await visitor.play("h8");
  await expect(page.locator("#banners")).toContainText("newer version");
  expect(await page.evaluate(version)).toBe(2);
});

test("a game of a file's list, and a step back in the browser, keep what was added", async ({
  visitor,
  server,
}) => {
  const { page } = await visitor.study(server);
  const [comment, games] = [page.locator("#comment"), page.locator("#games button")];
  await visitor.openFile("(;RU[caro]XX[own];B[hh])(;RU[caro];B[aa];W[bb])");
  await expect(games).toHaveCount(2);
  await comment.fill("my note");
  await games.nth(1).click();
  await expect(visitor.marks).toHaveCount(2);
  await games.nth(0).click();
  await expect(visitor.rows).toContainText(["my note"]);

  await page.goto(studyLink(server, "a1a2a3"));
  await expect(visitor.marks).toHaveCount(3);
  await page.goBack();
  await expect(visitor.rows).toContainText(["my note"]);
  expect(await visitor.sgf()).toContain("XX[own]");
  await visitor.unfold("Library");
  await expect(visitor.entries).toHaveCount(1);
});

test("a reload straight after fast typing keeps the whole comment", async ({ visitor, server }) => {
  const { page } = await visitor.study(server, "h8");
  await page.locator("#comment").pressSequentially("this is my long note");
  await page.reload();
  await expect(visitor.rows).toContainText(["this is my long note"]);
});
