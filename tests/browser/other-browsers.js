// Plays whole games in Firefox and in WebKitGTK, through WebDriver: against Master on the server and on
// the static site, with a review of each, and then one between the two browsers in a room.
// It needs firefox-esr, geckodriver, WebKitWebDriver and xvfb-run on the PATH.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder, By } from "selenium-webdriver";
import { findFreePort, SITE, startFileHost, startListener, startServer } from "./hosts.js";

/** Only so that a fault fails instead of hanging. */
const PATIENCE = 120_000;
const DRIVERS = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { args: ["-headless"], prefs: { "intl.accept_languages": "en" } },
    },
  },
  WebKitGTK: { command: ["xvfb-run", "-a", "WebKitWebDriver"], capabilities: { browserName: "MiniBrowser" } },
};
/** Moves that make no threat, so that Master wins soon. */
const WASTED = "a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15 g15 i15 k15 m15 o15".split(" ");

/** @type {(() => unknown)[]} */
const cleanUps = [];

class Browser {
  static async start(name) {
    const [[program, ...options], port] = [DRIVERS[name].command, await findFreePort()];
    cleanUps.push(
      (await startListener(port, program, [...options, `--port=${port}`], { stdio: "ignore" })).kill,
    );
    const builder = new Builder().usingServer(`http://127.0.0.1:${port}`);
    const driver = await builder.withCapabilities(DRIVERS[name].capabilities).build();
    cleanUps.push(() => driver.quit());
    await driver.manage().window().setRect({ width: 1280, height: 900 });
    const version = (await driver.getCapabilities()).getBrowserVersion();
    return Object.assign(new Browser(), { driver, name: `${name} ${version}` });
  }

  /** Waits until an element is shown, with a text that fits, and returns the text. */
  async see(selector, pattern = /^/) {
    const read = (selector) => {
      const element = document.querySelector(selector);
      return element?.getClientRects().length ? [element.textContent] : [];
    };
    let text;
    const look = async () => {
      [text] = await this.driver.executeScript(read, selector);
      return text !== undefined && pattern.test(text);
    };
    await this.driver.wait(look, PATIENCE, `${this.name} did not show ${selector} with ${pattern}`);
    return text;
  }

  async click(selector) {
    await this.see(`${selector}:not([aria-disabled=true])`);
    const element = await this.driver.findElement(By.css(selector));
    await this.driver.executeScript((element) => element.scrollIntoView({ block: "center" }), element);
    await element.click();
  }

  async play(name) {
    await this.click(`.cell[aria-label^="${name},"]`);
    await this.see(`.cell[aria-label^="${name},"]:not(.empty)`);
  }

  async loseToMaster(url) {
    await this.driver.get(url);
    await this.click("#show-level");
    await this.click("#level [value=master]");
    await this.see("#show-level", /Master/);
    for (const name of WASTED) {
      if ((await this.see("#status", /Your move|wins/)).includes("wins")) break;
      const free = await this.driver.findElements(By.css(`.cell.empty[aria-label^="${name},"]`));
      if (free.length) await this.play(name);
    }
    await this.see("#status", /The computer wins/);
    await this.see("#show-level", /Master/);
    await this.driver.navigate().refresh();
    await this.see("#score b", /0 : 1/);
    await this.click("#review-game");
    await this.see("#remarks button");
    await this.click("#library summary");
    await this.see("#entries li", /O won/);
  }
}

async function playInRoom(url, [host, guest]) {
  await host.driver.get(`${url}#play`);
  await host.see("#clock");
  await host.driver.findElement(By.css("#clock [value='20+10']")).click();
  await host.see("#score time");
  await host.click("#go-online");
  await host.see("#status", /Waiting/);
  await guest.driver.get(await host.driver.getCurrentUrl());
  await guest.click("#sit");
  for (const [ply, name] of "d4 d5 e4 e5 f4 f5 g4 g5 h4".split(" ").entries()) {
    const player = [host, guest][ply % 2];
    await player.see("#status", /Your move/);
    await player.play(name);
  }
  await guest.see("#status", /Your friend wins/);
  await guest.click("#rematch");
  await host.click("#agree");
  await guest.see("#status", /Your move \(X\)/);
}

try {
  const data = mkdtempSync(join(tmpdir(), "fivestone-"));
  cleanUps.push(() => rmSync(data, { recursive: true }));
  const hosts = { "the server": await startServer(data), "the static site": await startFileHost(SITE) };
  cleanUps.push(...Object.values(hosts).map(({ kill }) => kill));
  const browsers = [];
  for (const name of Object.keys(DRIVERS)) browsers.push(await Browser.start(name));
  for (const browser of browsers) {
    for (const [name, { url }] of Object.entries(hosts)) {
      await browser.loseToMaster(url);
      console.log(`${browser.name} played and reviewed a game on ${name}.`);
    }
  }
  await playInRoom(hosts["the server"].url, browsers);
  console.log("The two played each other in a room.");
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
