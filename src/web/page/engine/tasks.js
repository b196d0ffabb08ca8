// Runs work that waits for the engine in the background, with retries.

import { showError } from "../notices.js";
import { mayPass } from "./refusal.js";

const RETRY_MILLISECONDS = 2000;

/** Background work, one piece at a time. It is tried again after a failure that may pass. */
export class Task {
  /** @type {AbortController | null} */
  #controller = null;

  get isRunning() {
    return this.#controller !== null;
  }

  /**
   * Cancels any earlier work.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(error: unknown) => void} [onError]
   */
  async run(work, onError = showError) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    while (!signal.aborted) {
      try {
        await work(signal);
        break;
      } catch (error) {
        if (!signal.aborted) onError(error);
        if (!mayPass(error)) break;
        await pause(RETRY_MILLISECONDS);
      }
    }
    if (!signal.aborted) this.#controller = null;
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = null;
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
