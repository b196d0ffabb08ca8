// Walks through every screen. With SCREENSHOTS set to a folder, it leaves a picture of each there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, PHONE, test } from "./fixtures.js";

const LOOKS = {
  "desk-light": {},
  "phone-dark": { ...PHONE, colorScheme: "dark", locale: "vi" },
};

for (const [look, options] of Object.entries(LOOKS)) {
  test(`axe finds no serious fault on any screen: ${look}`, async ({ newVisitor, server }) => {
    const visitor = await (await newVisitor(options)).open(server.url);
    const { page } = visitor;
    const check = async (screen) => {
      if (process.env.SCREENSHOTS) {
        await page.screenshot({
          path: join(process.env.SCREENSHOTS, `${look}-${screen}.png`),
          fullPage: true,
        });
      }
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ preload: false, resultTypes: ["violations"] }),
      );
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(
        serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
        screen,
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBe(
        page.viewportSize().width,
      );
    };
    const unfoldAll = () =>
      page.locator("details").evaluateAll((all) => all.forEach((part) => (part.open = true)));

    await page.locator("#opponent [value=friend]").check();
    const moves = "h8 i9 i7 g9 h9 h7 j8 g6 i8 g8 k8 g7 l8";
    for (const [ply, name] of moves.split(" ").entries()) {
      await visitor.cell(name).press("Enter");
      await expect(visitor.marks).toHaveCount(ply + 1);
      if (ply !== 7) continue;
      await page.locator("#new-game").click();
      await expect(page.locator("#yes")).toBeVisible();
      await check("question");
      await page.locator("#no").click();
    }
    await check("won");
    await page.locator("#review-game").click();
    await page.locator("#remarks button").first().click();
    await expect(page.locator("#return")).toBeVisible();
    await expect(page.locator("#lines b").first()).toBeVisible();
    await check("review");
    await page.locator("#analysing").uncheck();
    await page.locator("#try-again button").first().click();
    await expect(page.locator("#puzzle-text")).toBeVisible();
    await check("puzzle");
    await page.locator("#stop-puzzles").click();
    await unfoldAll();
    await page.locator("#explore-library").click();
    await expect(page.locator("#explored-moves tr")).toHaveCount(1);
    await check("study");
    await visitor.openFile(readFileSync(join(import.meta.dirname, "../fixtures/results-1.jsonl")));
    await expect(page.locator("#standings")).toBeVisible();
    await check("match");

    await page.locator("#to-play").click();
    await page.locator("#opponent [value=computer]").check();
    await page.locator("#usual-size [value='19x19']").check();
    await visitor.cell("s19").waitFor();
    await visitor.cell("j10").click();
    await check("settings");

    await page.locator("#go-online").click();
    await expect(page.locator("#players li")).toHaveCount(2);
    await visitor.cell("j10").press("Enter");
    const guest = await (await newVisitor()).open(page.url());
    await guest.play("k11");
    await guest.button("Ask to undo").click();
    await expect(page.locator("#agree")).toBeVisible();
    await check("room");
  });
}
