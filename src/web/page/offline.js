// Installs the service worker, and moves to a new release when the user is ready.

import { showBanner } from "./notices.js";

export async function workOffline() {
  // Service workers need HTTPS.
  const container = navigator.serviceWorker;
  if (!container) return;
  let isControlled = Boolean(container.controller);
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
