// Measures the time that the person on turn has used, and that the session has not been told of.

import { tabStorage } from "../storage.js";

const KEY = "elapsed";

let measured = Number(tabStorage.get(KEY)) || 0;
/** @type {number | null} */
let startedAt = null;

// A reload must not give the time back.
addEventListener("pagehide", () => stopwatch.run(false));

export const stopwatch = {
  /** In milliseconds. */
  get elapsed() {
    return Math.round(measured + (startedAt === null ? 0 : performance.now() - startedAt));
  },

  /** @param {boolean} isRunning */
  run(isRunning) {
    if (isRunning === (startedAt !== null)) return;
    measured = this.elapsed;
    startedAt = isRunning ? performance.now() : null;
    tabStorage.set(KEY, String(measured));
  },

  /** It must be stopped. */
  reset() {
    if (measured) tabStorage.set(KEY, null);
    measured = 0;
  },
};
