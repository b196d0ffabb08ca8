// Who sits where in a room, and what happens when a player leaves.

import { expect, invite, playInTurn, test } from "./fixtures.js";

test("a visitor is asked first, and a private link moves a seat", async ({ visitor: host, newVisitor }) => {
  const link = await host.makeRoom();
  const second = await (await newVisitor()).open(link);
  await expect(second.seating).toContainText("use your private link");
  await second.button("Only watch").click();
  await expect(host.page.locator("#players")).toContainText("not yet joined");

  await host.unfold("Go on from another device");
  await second.page.goto(await host.page.getByLabel("Private link to your seat").inputValue());
  await second.button("Move my seat here").click();
  await expect(second.page).toHaveURL(link);
  await second.play("h8");
  await expect(host.seating).toContainText("Your seat has moved to another browser");
  await host.button("Move my seat here").click();
  await expect(host.status).toHaveText("Waiting for your friend to join");
  await expect(second.status).toContainText("Watching");

  await second.page.goto(`${link}&seat=${"0".repeat(32)}`);
  await second.button("Move my seat here").click();
  await expect(second.toast).toHaveText("That private link no longer opens a seat.");
});

test.describe("during the wait", () => {
  test.use({ serverOptions: "--away-wait 3000" });

  test("the headline says away, and nothing can be claimed", async ({ visitor: host, newVisitor }) => {
    const { guest } = await invite(host, newVisitor);
    await playInTurn([host, guest], "h8 i9 j8");
    await guest.page.close();
    await expect(host.status).toHaveText("Your friend is away");
    await expect(host.page.locator("#absence")).toHaveText(
      /not back in (50:00|4\d:\d\d), you can end the game/,
    );
    await expect(host.page.locator("#claims")).toBeHidden();
  });
});

test.describe("after the wait", () => {
  test.use({ serverOptions: "--away-wait 1" });

  for (const [claim, status, score] of [
    ["Claim the win", "You win!", "1 : 0"],
    ["End with no result", "No result", "0 : 0"],
  ]) {
    test(`the one who stayed can choose: ${claim}`, async ({ visitor: host, newVisitor }) => {
      const { guest } = await invite(host, newVisitor);
      await playInTurn([host, guest], "h8 i9");
      await guest.page.close();
      await expect(host.status).toHaveText("Your move (X). Your friend is away");
      await host.button(claim).click();
      await expect(host.status).toHaveText(status);
      await expect(host.score).toHaveText(score);
    });
  }

  test("a freed seat goes to the friend's new browser", async ({ visitor: host, newVisitor }) => {
    const { guest, link } = await invite(host, newVisitor);
    await playInTurn([host, guest], "h8 i9");
    await guest.page.close();
    const moved = await (await newVisitor()).open(link);
    await expect(moved.seating).toContainText("ask the other player to free it");
    await host.confirm("Free the seat");
    await moved.button("Take the seat").click();
    await expect(moved.explanation).toContainText("counts for nobody");
    await moved.button("Rematch").click();
    await host.button("Agree").click();
    await expect(moved.status).toHaveText("Your move (X)");
    await expect(moved.score).toHaveText("0 : 0");
  });
});
