// Walks through every screen. With SCREENSHOTS set to a folder, it does so at every size in both
// languages, and leaves a picture of each there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, PHONE, playInTurn, test } from "./fixtures.js";

const [DARK, VIETNAMESE] = [{ colorScheme: "dark" }, { locale: "vi" }];
const SIZES = {
  small: { ...PHONE, viewport: { width: 320, height: 568 } },
  phone: { ...PHONE, viewport: { width: 390, height: 720 } },
  sideways: { ...PHONE, viewport: { width: 844, height: 340 } },
  desk: {},
};
const EVERY_LOOK = Object.entries(SIZES).flatMap(([name, size]) => [
  [`${name}-en`, size],
  [`${name}-vi`, { ...size, ...DARK, ...VIETNAMESE }],
]);
const TESTED = ["small-vi", "sideways-vi", "desk-en"];
const LOOKS = EVERY_LOOK.filter(([name]) => process.env.SCREENSHOTS || TESTED.includes(name));

test.use({ serverOptions: "--away-wait 1" });

for (const [look, options] of LOOKS) {
  test(`what matters is in sight, and axe finds no serious fault: ${look}`, async ({
    newVisitor,
    server,
  }) => {
    const visitor = await (await newVisitor(options)).open(server.url);
    const { page } = visitor;
    const check = async (screen, ...inSight) => {
      if (inSight.length) await page.evaluate(() => scrollTo(0, 0));
      for (const part of inSight) await expect(page.locator(part), screen).toBeInViewport({ ratio: 0.99 });
      for (const button of await page.locator("#offer, #choices, #claims").locator("button:visible").all()) {
        await expect(button).toBeEnabled();
      }
      if (process.env.SCREENSHOTS) {
        const path = join(process.env.SCREENSHOTS, `${look}-${screen}.png`);
        await page.screenshot({ path, fullPage: !inSight.length });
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

    await check("start", "#sheet", "#show-level", "#theme");
    await page.locator("#opponent [value=friend]").check();
    const moves = "h8 i9 i7 g9 h9 h7 j8 g6 i8 g8 k8 g7 l8";
    for (const [ply, name] of moves.split(" ").entries()) {
      await visitor.cell(name).press("Enter");
      await expect(visitor.marks).toHaveCount(ply + 1);
      if (ply !== 7) continue;
      await page.locator("#new-game").click();
      await expect(page.locator("#yes")).toBeVisible();
      await check("question", "#question");
      await page.locator("#no").click();
    }
    await check("won", "#sheet", "#review-game");
    await page.locator("#review-game").click();
    await page.locator("#remarks button").first().click();
    await expect(page.locator("#return")).toBeVisible();
    await expect(page.locator("#lines b").first()).toBeVisible();
    await check("review");
    await page.locator("#analysing").uncheck();
    await page.locator("#try-again button").first().click();
    await expect(page.locator("#puzzle-text")).toBeVisible();
    await expect(visitor.marks).toHaveCount(11);
    await check("puzzle", "#sheet");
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

    await page.locator("#usual-size [value='15x15']").check();
    if (!options.hasTouch) await page.locator("#yes").click();
    await visitor.chooseClock("10+5");
    await visitor.chooseSwap2();
    await check("swap2", "#sheet", "#explanation");

    const link = await visitor.makeRoom();
    await page.locator("#local-link").evaluate((advice) => (advice.open = false));
    await check("invite", "#room-link", "#copy-room-link", "#reach");
    await unfoldAll();
    await check("advice");

    const host = await (await newVisitor()).open(server.url);
    await host.chooseClock("10+5");
    await host.chooseSwap2();
    await page.goto(await host.makeRoom());
    await check("seat", "#seating");
    await page.locator("#sit").click();
    await host.play("d4 c4 e4");
    await check("choice", "#sheet", "#choices");
    await page.locator("#take-o").click();
    for (const [own, other] of [
      ["i4", "f4"],
      ["a1", "g4"],
      ["a3", "h4"],
    ]) {
      await expect(page.locator("#cells.playable")).toBeVisible();
      await visitor.cell(own).press("Enter");
      await playInTurn([host], other);
    }
    await host.button("Ask to undo").click();
    await check("offer", "#offer", "#sheet", "#strike .void");
    await page.locator("#decline").click();
    await host.page.close();
    await check("away", "#sheet", "#claim-win");

    await page.goto(link.replace(/.{8}$/, "00000000"));
    await check("dead", "#new-room", "#play-instead");
  });
}
