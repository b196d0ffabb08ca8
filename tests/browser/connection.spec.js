// A poor connection, a faulty host, and a browser that is too old.

import { expect, invite, test } from "./fixtures.js";

/** Longer than the page waits for any reply here. */
const PATIENCE = 20_000;

const skipAhead = ({ page }) => page.clock.fastForward(PATIENCE);

async function openWithClock(newVisitor, url, options) {
  const visitor = await newVisitor(options);
  await visitor.page.clock.install();
  return visitor.open(url);
}

test("a script or a style that fails or hangs gives a message and a way to try again", async ({
  newVisitor,
  standIn,
}) => {
  for (const [path, fault, words] of [
    ["board/grid.js", "cut", "could not be loaded"],
    ["style/board.css", "cut", "could not be loaded"],
    ["dom.js", "hang", "slow to load"],
  ]) {
    const visitor = await newVisitor();
    standIn.faults = { [path]: fault };
    await visitor.page.goto(standIn.url, { waitUntil: "commit" });
    await expect(visitor.page.locator("#loading")).toContainText(words);
    standIn.faults = {};
    await visitor.button("Try again").click();
    await expect(visitor.status).toHaveText("Your move (X)");
  }
});

test("a script that was once an error page is fetched afresh", async ({ newVisitor, standIn }) => {
  const visitor = await newVisitor();
  standIn.faults = { "board/grid.js": "wrong" };
  await visitor.page.goto(standIn.url);
  await expect(visitor.page.locator("#loading")).toContainText("could not be loaded");
  standIn.faults = {};
  await visitor.button("Try again").click();
  await expect(visitor.status).toHaveText("Your move (X)");
});

test("a wrong configuration is asked for again", async ({ newVisitor, standIn }) => {
  const { page, status } = await newVisitor();
  standIn.faults = { "configuration.json": "wrong" };
  await page.goto(standIn.url);
  await expect(page.locator("#start-error")).toContainText("cannot be reached");
  standIn.faults = {};
  await expect(status).toHaveText("Your move (X)");
});

test("an old browser is told what it lacks", async ({ newVisitor, server }) => {
  const { page, status } = await newVisitor({ locale: "vi" });
  await page.addInitScript(() => delete AbortSignal.prototype.throwIfAborted);
  await page.goto(server.url);
  await expect(page.locator("#loading")).toContainText(
    "quá cũ cho Fivestone vì thiếu AbortSignal.throwIfAborted",
  );
  await expect(status).toBeHidden();
});

test("a move that the connection lost is marked as not sent", async ({
  visitor: host,
  newVisitor,
  standIn,
  server,
}) => {
  const link = (await host.makeRoom()).replace(server.url, standIn.url);
  const guest = await (await openWithClock(newVisitor, standIn.url)).sit(link);
  await host.play("h8");
  await expect(guest.status).toHaveText("Your move (O)");
  standIn.isDeaf = true;
  await guest.cell("i9").click();
  await expect(guest.cell("i9")).toHaveClass(/sent/);
  await skipAhead(guest);
  await expect(guest.explanation).toContainText("Not sent: i9.");
  standIn.isDeaf = false;
  await expect(guest.explanation).toHaveText("Not sent: i9. The connection is back, so play it again.");
  await guest.play("i9");
  await expect(guest.explanation).toBeHidden();
});

test("a move while the server is down is not sent, and says so", async ({
  visitor: host,
  newVisitor,
  server,
}) => {
  await invite(host, newVisitor);
  await server.kill();
  await expect(host.status).toHaveText("Connecting…");
  await host.cell("h8").click();
  await expect(host.explanation).toContainText("Not sent: h8.");
  await host.confirm("Resign");
  await expect(host.toast).toHaveText("Not sent. The connection is down.");
});

test.describe("with the engine on the server", () => {
  test.skip(({ way }) => way !== "server");

  test("a request that hangs shows a wait and then a message, and later taps are dropped", async ({
    newVisitor,
    standIn,
  }) => {
    const visitor = await openWithClock(newVisitor, standIn.url);
    await visitor.playFriend();
    standIn.faults = { engine: "hang" };
    for (const name of ["h8", "i9"]) await visitor.cell(name).click();
    await expect(visitor.page.locator("#waiting")).toContainText("Waiting for the server…");
    standIn.faults = {};
    await skipAhead(visitor);
    await expect(visitor.toast).toContainText("Not sent.");
    await visitor.play("a1");
    await expect(visitor.marks).toHaveCount(1);
  });

  test("a search that hangs or gets an error page is tried again", async ({ newVisitor, standIn }) => {
    const visitor = await openWithClock(newVisitor, standIn.url);
    const replies = [() => skipAhead(visitor), (route) => route.fulfill({ body: "<p>Oops\n" })];
    await visitor.page.route("**/engine", (route) =>
      route.request().postData().includes('"think"') && replies.length
        ? replies.shift()(route)
        : route.continue(),
    );
    await visitor.play("h8");
    await expect(visitor.marks).toHaveCount(2);
    expect(replies).toEqual([]);
  });

  test("a clock stops once a move could not be sent", async ({ newVisitor, server }) => {
    const visitor = await openWithClock(newVisitor, server.url);
    await visitor.playFriend();
    await visitor.chooseClock("20+10");
    await visitor.play("h8");
    await server.kill();
    await visitor.cell("i9").click();
    await expect(visitor.toast).toContainText("Not sent.");
    await visitor.page.clock.fastForward("30:00");
    await server.restart();
    await visitor.play("i9");
    await expect(visitor.status).toHaveText("X to move");
  });

  test("a comment that is typed while the server is down waits for it", async ({ visitor, server }) => {
    const { page } = await visitor.study(server, "h8i9");
    await server.kill();
    await page.locator("#comment").fill("written in the dark");
    await expect(page.locator("#draft-unsaved")).toBeVisible();
    await visitor.button("One move back").click();
    await server.restart();
    await expect(page.locator("#draft-unsaved")).toBeHidden();
    expect(await visitor.sgf()).toContain("W[ii]C[written in the dark]");
  });
});

test.describe("with the engine in the browser", () => {
  test.skip(({ way }) => way !== "site");

  for (const path of ["play.wasm", "worker.js"]) {
    test(`${path} is fetched again after a failure`, async ({ newVisitor, standIn }) => {
      const { page, status } = await newVisitor();
      standIn.faults = { [path]: "wrong" };
      await page.goto(standIn.url);
      await expect(page.locator("#start-error")).toContainText("could not be downloaded");
      standIn.faults = {};
      await expect(status).toHaveText("Your move (X)");
    });
  }

  test("a slow download shows its progress", async ({ newVisitor, standIn }) => {
    const { page, status } = await newVisitor();
    standIn.faults = { "play.wasm": "stall" };
    await page.goto(standIn.url);
    await expect(page.locator("#waiting-bar")).toHaveAttribute("value", /^0\.(5|49)/);
    standIn.faults = {};
    standIn.resume();
    await expect(status).toHaveText("Your move (X)");
    await expect(page.locator("#waiting")).toBeHidden();
  });

  test("the page says who plays while the network stalls or is an error page", async ({
    newVisitor,
    standIn,
  }) => {
    const visitor = await openWithClock(newVisitor, standIn.url);
    const level = visitor.page.locator("#show-level");
    await visitor.chooseLevel("master");
    standIn.faults = { ".weights": "stall" };
    await visitor.play("h8");
    await expect(visitor.page.locator("#waiting")).toContainText("Downloading");
    await skipAhead(visitor);
    await expect(level).toHaveText("Expert stands in");
    const move = async () => {
      await visitor.button("Undo").click();
      await expect(visitor.marks).toHaveCount(0);
      await visitor.play("h8");
      await expect(visitor.marks).toHaveCount(2);
    };
    standIn.faults = { ".weights": "wrong" };
    await move();
    await expect(level).toHaveText("Expert stands in");
    standIn.faults = {};
    await expect(async () => {
      await move();
      expect(await level.textContent()).toBe("Level: Master");
    }).toPass();
  });

  test("an error page is never kept for offline, and a network that came early is", async ({
    newVisitor,
    standIn,
  }) => {
    const visitor = await (await newVisitor({ serviceWorkers: "allow" })).open(standIn.url);
    const { page } = visitor;
    await visitor.button("Hint").click();
    await expect(visitor.status).toContainText("Hint: ");
    standIn.faults = { "fivestone_bg.wasm": "wrong" };
    await visitor.play("h8");
    await expect.poll(() => standIn.faultsServed).toBe(2);
    await expect
      .poll(() => page.evaluate(async () => !(await navigator.serviceWorker.getRegistration())?.installing))
      .toBe(true);
    expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
    standIn.faults = {};
    await page.reload();
    await visitor.play("a1");
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    standIn.kill();
    await page.reload();
    await page.locator("#to-study").click();
    await expect(page.locator("#lines b").first()).toBeVisible();
  });

  test("a browser without SIMD is told so", async ({ newVisitor, server }) => {
    const { page } = await newVisitor();
    await page.addInitScript(() => (WebAssembly.validate = () => false));
    await page.goto(server.url);
    await expect(page.locator("#start-error")).toContainText("lacks WebAssembly with SIMD");
  });
});
