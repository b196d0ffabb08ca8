// Installs the service worker, and moves to a new release when the user is ready.

import { find } from "./dom.js";
import { showBanner } from "./notices.js";

/** Or the first tap on the board, or a visit to another screen. */
function firstMove() {
  return new Promise((resolve) => {
    for (const type of ["click", "keydown"]) find("cells").addEventListener(type, resolve);
    addEventListener("hashchange", resolve);
  });
}

export async function workOffline() {
  // Service workers need HTTPS.
  const container = navigator.serviceWorker;
  if (!container) return;
  let isControlled = Boolean(container.controller);
  // On a poor connection, the offline copy must not hold up a newcomer's first move.
  if (!isControlled) await firstMove();
  container.addEventListener("controllerchange", () => {
    // Reloading keeps the files of two releases from mixing. The game is already saved.
    if (isControlled) location.reload();
    isControlled = true;
  });
  const registration = await container.register("service-worker.js");
  const takeOver = () => registration.waiting?.postMessage("take over");
  takeOver();
  const watch = () =>
    registration.installing?.addEventListener("statechange", () => {
      if (registration.waiting && container.controller) showBanner("newRelease", ["update", takeOver]);
    });
  watch();
  registration.addEventListener("updatefound", watch);
  // A phone may keep the page open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
