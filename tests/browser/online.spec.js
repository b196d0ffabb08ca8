import { expect, invite, PHONE, playInTurn, test, X_WINS } from "./fixtures.js";

test("two people play, a third watches, and a rematch swaps sides", async ({ visitor: host, newVisitor }) => {
  const { guest, link } = await invite(host, newVisitor);
  const watcher = await (await newVisitor()).open(link);
  await guest.cell("a1").click();
  await expect(guest.toast).toHaveText("It is not your move.");
  await expect(watcher.seating).toContainText("Both seats are taken, so you only watch.");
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
  await expect(host.toast).toHaveText("Your friend declined the undo.");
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

test("a dead link says so until the visitor chooses a way on", async ({ newVisitor, server }) => {
  const visitor = await newVisitor();
  for (const name of ["abc", "0".repeat(32)]) {
    await visitor.page.goto(`${server.url}#room?${name}`);
    await expect(visitor.page.locator("#no-room")).toContainText("expired");
    await visitor.page.reload();
    await expect(visitor.page.getByRole("link", { name: "Play on this device instead" })).toBeVisible();
    await expect(visitor.status).toBeHidden();
  }
  await visitor.button("Make a new room").click();
  await expect(visitor.status).toHaveText("Waiting for your friend to join");
});

test("a link opens its room whatever a chat app has added", async ({ visitor: host, newVisitor }) => {
  const [link, guest] = [await host.makeRoom(), await newVisitor()];
  const added = [".", ")", "&utm_source=zalo", "?fbclid=1", "%26utm_source%3Dzalo"].map((end) => link + end);
  for (const address of [...added, link.replace("#room?", "?zarsrc=30#room%3F")]) {
    await guest.page.goto("about:blank");
    await guest.open(address);
    await expect(guest.seating).toContainText("You are invited to play: Caro, 15×15.");
  }
});

test("requests that cross end in a rematch, and take no tap meant for another button", async ({
  visitor: host,
  newVisitor,
}) => {
  const { guest } = await invite(host, newVisitor);
  await playInTurn([host, guest], X_WINS);
  await expect(host.button("Rematch")).toBeEnabled();
  const place = await host.button("Rematch").boundingBox();
  await host.page.clock.install();
  await host.page.clock.pauseAt(Date.now() + 5000);
  await guest.button("Ask to undo").click();
  await expect(host.offer).toHaveText("Your friend asks to take back 2 moves.");
  expect(await host.button("Rematch").boundingBox()).toEqual(place);
  await host.button("Agree").click({ force: true });
  await host.button("Rematch").click({ force: true });
  await expect(guest.offer).toHaveText("Your friend asks for a rematch.");
  await expect(guest.score).toHaveText("0 : 1");
  await guest.button("Rematch").click();
  await expect(guest.status).toHaveText("Your move (X)");
  await expect(guest.score).toHaveText("0 : 1");
});

test("a draw is declined or agreed, and the review knows it", async ({ visitor: host, newVisitor }) => {
  const { guest } = await invite(host, newVisitor);
  await playInTurn([host, guest], "h8 i9");
  await host.button("Offer a draw").click();
  await guest.button("Decline").click();
  await expect(host.toast).toHaveText("Your friend declined the draw.");
  await guest.button("Offer a draw").click();
  await host.button("Agree").click();
  await expect(guest.status).toHaveText("A draw by agreement");
  await expect(guest.score).toHaveText("0 : 0");
  await guest.button("Review").click();
  await expect(guest.page.locator("#details")).toHaveText("Drawn");
});

test("the server's clock ends a game", async ({ visitor: host, newVisitor }) => {
  await host.chooseClock("0.05+0");
  const { guest } = await invite(host, newVisitor);
  await expect(guest.clocks).toHaveText(["0:03", "0:03"]);
  await host.play("h8");
  await expect(host.status).toHaveText("You win!");
  await expect(guest.explanation).toHaveText("O ran out of time.");
  await expect(guest.clocks).toHaveText(["0:00", "0:03"]);
  await guest.button("Review").click();
  await expect(guest.page.locator("#details")).toHaveText("X won on time");
  expect(await guest.sgf()).toContain("RE[B+T]");
});

test("two people are guided through Swap2", async ({ visitor: host, newVisitor }) => {
  await host.chooseSwap2();
  const { guest } = await invite(host, newVisitor);
  await expect(guest.status).toHaveText("Your friend places the opening stones");
  await host.play("h8 i9 a1");
  await guest.button("Add two stones").click();
  await expect(guest.explanation).toContainText("Place O and X.");
  await guest.play("c3 d9");
  await expect(host.button("Add two stones")).toBeHidden();
  await host.button("Play as O").click();
  await expect(host.status).toHaveText("Your move (O)");
  await expect(guest.explanation).toHaveText("The sides are chosen: you play X.");
});

test("a player who is reviewing stays present, and hears of a rematch", async ({
  visitor: host,
  newVisitor,
}) => {
  const { guest } = await invite(host, newVisitor);
  await playInTurn([host, guest], X_WINS);
  await guest.button("Review").click();
  await expect(guest.button("Back to your online game")).toBeVisible();
  await host.button("Rematch").click();
  await expect(guest.offer).toHaveText("Your friend asks for a rematch.");
  await expect(host.page.locator("#players .here")).toHaveCount(2);
  await guest.button("Back to the room").click();
  await guest.button("Agree").click();
  await guest.play("h8");
  await host.confirm("Resign");

  await guest.button("Rematch").click();
  await guest.button("Review").click();
  await host.button("Agree").click();
  await expect(guest.toast).toHaveText("Your online game has begun again.");
  await guest.page.locator("#to-play").click();
  await expect(guest.page.getByText("You count as away")).toBeInViewport();
  await guest.button("Back to your online game").click();
  await expect(guest.status).toHaveText("Your friend’s move (X)");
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
      await expect(other.page.locator("#no-room")).toContainText(words);
    }
  });

  test("a connection is told why it waits, and gets in when another ends", async ({
    visitor: host,
    newVisitor,
  }) => {
    const { guest, link } = await invite(host, newVisitor);
    const watcher = await newVisitor();
    await watcher.page.goto(link);
    await expect(watcher.page.locator("#no-room")).toContainText("Too many online games");
    await guest.page.close();
    await expect(watcher.status).toContainText("Watching");
  });
});
