// Every test gets a server of its own: with the embedded page, or with the static site.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { SITE, startServer } from "./hosts.js";
import { startStandIn } from "./stand-in.js";

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** Spares the tests that are not about them the animations and the offline copy. */
const QUICK = { reducedMotion: "reduce", serviceWorkers: "block" };
export const X_WINS = "d4 d5 e4 e5 f4 f5 g4 g5 h4";
/** O leaves an open three alone at move 6. */
export const IGNORED_THREE = "f15h8g15c3h15a1i15e15j15";

export const studyLink = (server, moves) => `${server.url}#study?v=1&size=15x15&rule=caro&moves=${moves}`;

/** What a person does on one page. */
export class Visitor {
  constructor(page) {
    this.page = page;
    this.status = page.locator("#status");
    this.score = page.locator("#score b");
    this.toast = page.locator("#toast");
    this.explanation = page.locator("#explanation");
    this.clocks = page.locator("#score time");
    this.offer = page.locator("#offer-text");
    this.seating = page.locator("#seating-text");
    this.rows = page.locator("#moves li");
    this.entries = page.locator("#entries li");
    this.marks = page.locator(".cell:not(.previewed, .sent) svg");
  }

  cell(name) {
    return this.page.locator(`.cell[aria-label^="${name},"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(url) {
    await this.page.goto(url);
    await expect(this.status).toBeVisible();
    return this;
  }

  async play(moves) {
    for (const name of moves.split(" ")) {
      await this.cell(name).click();
      await expect(this.cell(name)).toHaveAttribute("aria-label", /, [XO]/);
    }
  }

  async playFriend() {
    await this.page.getByLabel("Friend here").check();
    await expect(this.status).toHaveText("X to move");
  }

  /** Any time control, not only those that the list offers. */
  async chooseClock(control) {
    const list = this.page.locator("#clock");
    await list.evaluate((list, control) => list.add(new Option("", control)), control);
    await list.selectOption(control);
    await expect(this.clocks).toHaveCount(2);
  }

  async chooseSwap2() {
    await this.page.locator("#swap2").evaluate((field) => (field.closest("details").open = true));
    await this.page.locator("#swap2").check();
    await expect(this.explanation).not.toBeEmpty();
  }

  /** Returns the room's link. */
  async makeRoom() {
    await this.page.locator("#go-online").click();
    await expect(this.page.locator("#room-link")).toBeVisible();
    return this.page.locator("#room-link").inputValue();
  }

  async sit(link) {
    await this.open(link);
    await this.page.locator("#sit").click();
    await expect(this.seating).toBeHidden();
    return this;
  }

  async confirm(button) {
    await this.button(button).click();
    await this.page.locator("#yes").click();
  }

  async chooseLevel(level) {
    await this.page.locator("#levels summary").click();
    await this.page.locator(`#level [value=${level}]`).check();
    await expect(this.page.locator("#level-name")).toContainText(level, { ignoreCase: true });
  }

  async unfold(title) {
    const summary = this.page.locator("summary", { hasText: title });
    if (!(await summary.evaluate(({ parentNode }) => parentNode.open))) await summary.click();
  }

  async openFile(content) {
    const file = { name: "game", mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("#file").setInputFiles(file);
  }

  async paste(text) {
    await this.unfold("Open, save and share");
    await this.page.locator("#pasted").fill(text);
    await this.button("Open the text").click();
  }

  async download(button) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).first().click(),
    ]);
    return String(await readFile(await file.path()));
  }

  /** The study as it is saved, on one line. */
  async sgf() {
    await this.unfold("Open, save and share");
    return (await this.download("Save SGF")).replaceAll("\n", "");
  }

  /** Opens the analysis board, and stops its search so that the test has the processor. */
  async study(server, moves = "") {
    await this.open(studyLink(server, moves));
    await this.page.locator("#analysing").uncheck();
    return this;
  }
}

export async function invite(host, newVisitor, options) {
  const link = await host.makeRoom();
  const guest = await (await newVisitor(options)).sit(link);
  await expect(host.page.locator("#players .here")).toHaveCount(2);
  return { guest, link };
}

export async function playInTurn(players, moves) {
  for (const [ply, name] of moves.split(" ").entries()) {
    await expect(players[ply % 2].status).toContainText("Your move");
    await players[ply % 2].play(name);
  }
}

export const test = base.extend({
  way: ["server", { option: true }],

  serverOptions: "",

  async server({ way, serverOptions }, use, info) {
    const [data, options] = [info.outputPath("data"), way === "site" ? ["--site", SITE] : []];
    if (serverOptions) options.push(...serverOptions.split(" "));
    let server = await startServer(data, options);
    await use({
      url: server.url,
      kill: () => server.kill(),
      restart: async () => (server = await startServer(data, options, new URL(server.url).port)),
    });
    await server.kill();
  },

  /** Opens a browser of someone's own. Any fault in a page, or request to another host, fails the test. */
  async newVisitor({ browser }, use) {
    const [contexts, faults] = [[], []];
    await use(async (options = {}) => {
      const context = await browser.newContext({ ...QUICK, ...options });
      contexts.push(context);
      context.on("weberror", (fault) => faults.push(fault.error().stack));
      context.on(
        "console",
        (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()),
      );
      context.on(
        "request",
        (request) => /^https?:..(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()),
      );
      return new Visitor(await context.newPage());
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  async standIn({ server }, use) {
    const standIn = await startStandIn(server.url);
    await use(standIn);
    standIn.kill();
  },

  async visitor({ newVisitor, server }, use) {
    await use(await (await newVisitor()).open(server.url));
  },
});
