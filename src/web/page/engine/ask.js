// The one way to the engine, wherever it runs.

/** @import { Reply, Results } from "../types.js" */
import { configuration } from "../configuration.js";
import { askBrowser } from "./browser.js";
import { isRefusal, Refusal } from "./refusal.js";
import { askServer } from "./server.js";

const RETRY_MILLISECONDS = 2000;

/**
 * @template {keyof Results} Type
 * @param {Type} type
 * @param {Record<string, unknown>} fields
 * @param {{ signal?: AbortSignal, onProgress?: (progress: any) => void }} [options]
 * @returns {Promise<Results[Type]>}
 */
export async function ask(type, fields, { signal, onProgress } = {}) {
  /** @type {Reply} */
  let last = {};
  const carry = configuration.thinksInBrowser ? askBrowser : askServer;
  /** @param {Reply} reply */
  const hear = (reply) => {
    last = reply;
    if ("progress" in reply && !signal?.aborted) onProgress?.(reply.progress);
  };
  await carry(JSON.stringify({ type, ...fields }), hear, signal);
  signal?.throwIfAborted();
  if (!("result" in last)) throw new Refusal(last.refusal ?? { code: "unreachable" });
  return /** @type {Results[Type]} */ (last.result);
}

/**
 * Tries until the server has a place for the work, or can be reached again.
 * @param {() => Promise<void>} work
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} report
 */
export async function persist(work, signal, report) {
  while (!signal.aborted) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted) return;
      report(error);
      if (!isRefusal(error, "busy", "unreachable")) return;
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @returns {<Result>(task: () => Promise<Result>) => Promise<Result>} What runs tasks one after another. */
export function makeQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
