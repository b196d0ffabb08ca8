import { expect, PHONE, test, X_WINS } from "./fixtures.js";

async function invite(host, newVisitor, options) {
  await host.button("Play with a friend online").click();
  await expect(host.status).toHaveText("Waiting for your friend to join");
  const link = await host.page.getByLabel("Link to this game").inputValue();
  const guest = await (await newVisitor(options)).open(link);
  await expect(host.status).toHaveText("Your move (X)");
  return { guest, link };
}

async function playInTurn(players, moves) {
  for (const [ply, name] of moves.split(" ").entries()) {
    await expect(players[ply % 2].status).toContainText("Your move");
    await players[ply % 2].play(name);
  }
}

test("two people play, a third watches, and a rematch swaps sides", async ({ visitor: host, newVisitor }) => {
  const { guest, link } = await invite(host, newVisitor);
  const watcher = await (await newVisitor()).open(link);
  await guest.cell("a1").click();
  await expect(guest.toast).toHaveText("It is not your move.");
  await watcher.cell("a1").click();
  await expect(watcher.toast).toHaveText("You are watching this game.");
  await expect(host.button("Hint")).toBeHidden();
  await expect(host.button("Review")).toBeHidden();

  await playInTurn([host, guest], X_WINS);
  await expect(host.status).toHaveText("You win!");
  await expect(watcher.status).toHaveText("Watching: X wins!");
  await guest.button("Rematch").click();
  await host.button("Agree").click();
  await expect(guest.status).toHaveText("Your move (X)");
  await expect(guest.score).toHaveText("0 : 1");
  await host.button("Resign").click();
  await host.page.locator("#yes").click();
  await expect(guest.status).toHaveText("You win!");
  await expect(host.score).toHaveText("1 : 1");
});

test("an undo needs consent", async ({ visitor: host, newVisitor }) => {
  const { guest } = await invite(host, newVisitor);
  await playInTurn([host, guest], "h8 i9 j8 k9");
  await expect(host.marks).toHaveCount(4);
  await host.button("Ask to undo").click();
  await guest.button("Decline").click();
  await expect(host.toast).toContainText("Nothing came");
  await expect(host.marks).toHaveCount(4);
  await host.button("Ask to undo").click();
  await guest.button("Agree").click();
  await expect(host.marks).toHaveCount(2);
});

test("a seat is kept through a reload, a lost connection and a killed server", async ({
  visitor: host,
  newVisitor,
  server,
}) => {
  const { guest } = await invite(host, newVisitor, PHONE);
  const friend = host.page.locator("#players li", { hasText: "Friend" });
  await host.play("h8");
  await guest.page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(friend).toContainText("away");
  await guest.page.reload();
  await guest.page.getByRole("link", { name: "Back to your online game" }).click();
  await expect(friend).toContainText("here");
  await guest.page.reload();
  await expect(guest.status).toHaveText("Your move (O)");

  await guest.page.context().setOffline(true);
  await expect(guest.status).toHaveText("Connecting…");
  await guest.page.context().setOffline(false);
  await expect(guest.status).toHaveText("Your move (O)");
  await guest.cell("i9").tap();
  await guest.cell("i9").tap();
  await expect(host.marks).toHaveCount(2);

  await server.kill();
  await expect(host.status).toHaveText("Connecting…");
  await server.restart();
  await playInTurn([host], "j8");
  await expect(guest.marks).toHaveCount(3);
});

test("a link to no room says so", async ({ visitor, server }) => {
  await visitor.open(`${server.url}#room?${"0".repeat(32)}`);
  await expect(visitor.toast).toContainText("expired");
  await expect(visitor.status).toHaveText("Your move (X)");
});

test.describe("past a visitor's share", () => {
  test.use({ serverOptions: "--visitor-rooms 1 --visitor-connections 2" });

  test("a new room is refused in the visitor's language", async ({ visitor: host, newVisitor, server }) => {
    await host.button("Play with a friend online").click();
    await expect(host.status).toHaveText("Waiting for your friend to join");
    for (const [locale, words] of [
      ["en-GB", "Too many rooms"],
      ["vi-VN", "quá nhiều phòng"],
    ]) {
      const other = await (await newVisitor({ locale })).open(server.url);
      await other.page.locator("#go-online").click();
      await expect(other.toast).toContainText(words);
      await expect(other.page).toHaveURL(/#play$/);
    }
  });

  test("a connection is told why it waits, and gets in when another ends", async ({
    visitor: host,
    newVisitor,
  }) => {
    const { guest, link } = await invite(host, newVisitor);
    const watcher = await newVisitor();
    await watcher.page.goto(link);
    await expect(watcher.toast).toContainText("Too many online games");
    await guest.page.close();
    await expect(watcher.status).toContainText("Watching");
  });
});
