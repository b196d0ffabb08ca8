// Starts the page, and shows the screen that its address names: `#play`, `#study?…` or `#room?…`.

import { configuration, loadConfiguration } from "./configuration.js";
import { find, markCurrent, onClick } from "./dom.js";
import { Task } from "./engine/tasks.js";
import { switchLanguage, translatePage } from "./language.js";
import { describeError, showBanner } from "./notices.js";
import { workOffline } from "./offline.js";
import { playScreen } from "./play/screen.js";
import { send } from "./play/session.js";
import { roomScreen } from "./room/screen.js";
import { storageEvents } from "./storage.js";
import { studyScreen } from "./study/screen.js";
import { watchMatch } from "./study/watch.js";
import { connectTheme } from "./theme.js";

/** @typedef {{ open: (query: string, route: string) => unknown, draw: () => void, close: () => void }} Screen */

/** @type {Map<string, [string, Screen]>} By route: a screen, and its name in `data-screen`. */
const ROUTES = new Map([
  ["study", ["study", studyScreen]],
  ["review", ["study", studyScreen]],
  ["room", ["room", roomScreen]],
]);

/** @type {Screen | undefined} */
let shown;

function navigate() {
  const [, route = "", query = ""] = /^#(\w*)\??(.*)/.exec(location.hash) ?? [];
  const [name, screen] = ROUTES.get(configuration.watchesMatch ? "study" : route) ?? ["play", playScreen];
  shown?.close();
  if (screen !== shown) scrollTo(0, 0);
  shown = screen;
  document.body.dataset.showing = name;
  for (const part of document.querySelectorAll("[data-screen]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-screen~=${name}]`));
  }
  markCurrent(find("to-play"), name === "play");
  markCurrent(find("to-study"), name === "study");
  screen.open(query, route);
}

async function load() {
  await loadConfiguration();
  document.body.classList.toggle("watching", configuration.watchesMatch);
  find("licences").hidden = !configuration.thinksInBrowser;
  await send(null);
  find("start-error").replaceChildren();
  addEventListener("hashchange", navigate);
  navigate();
  // Its link to the last room is on another screen.
  roomScreen.draw();
  if (configuration.watchesMatch) watchMatch();
  // If the browser refuses a service worker, the page still works online.
  if (configuration.thinksInBrowser) workOffline().catch(() => {});
}

function start() {
  find("loading").remove();
  storageEvents.addEventListener("blocked", () => showBanner("storageBlocked"));
  connectTheme();
  translatePage();
  onClick("language", () => {
    switchLanguage();
    shown?.draw();
    roomScreen.draw();
  });
  new Task().run(load, (error) => find("start-error").replaceChildren(describeError(error)));
}

// Otherwise `boot.js` is saying what is wrong.
if (!document.documentElement.matches("[data-unsupported], [data-failed]")) start();
