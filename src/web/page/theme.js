// The light or dark theme. It follows the system until the user chooses one. `boot.js` sets it first.

import { find, onClick } from "./dom.js";
import { getPreference, setPreference } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  return (getPreference("theme") ?? (system.matches ? "dark" : "light")) === "dark";
}

function show() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  find("theme").setAttribute("aria-pressed", String(isDark()));
  find("bar-colour", HTMLMetaElement).content = getComputedStyle(document.body).backgroundColor;
}

export function connectTheme() {
  onClick("theme", () => {
    setPreference("theme", isDark() ? "light" : "dark");
    show();
  });
  system.addEventListener("change", show);
  // Another tab may have changed it.
  addEventListener("storage", show);
  show();
}
