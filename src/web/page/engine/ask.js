// Sends a request to the engine, whether that runs in a worker or on the server.

/** @import { Answers, PageRequest, Reply } from "../types.js" */
/** @import { Options } from "./refusal.js" */
import { configuration } from "../configuration.js";
import { askBrowser } from "./browser.js";
import { RefusalError } from "./refusal.js";
import { askServer } from "./server.js";

/**
 * @template Request
 * @typedef {Request extends unknown ? Omit<Request, "type"> : never} Fields Each form of it, without its type.
 */

/**
 * @template {keyof Answers} Type
 * @param {Type} type
 * @param {Fields<Extract<PageRequest, { type: Type }>>} fields
 * @param {Options & { onProgress?: (progress: Answers[Type]["progress"]) => void }} [options]
 * @returns {Promise<Answers[Type]["result"]>}
 */
export async function ask(type, fields, { onProgress, ...options } = {}) {
  /** @type {Reply<unknown>[]} */
  const endings = [];
  /** @param {Reply<unknown>} reply */
  const onReply = (reply) => {
    if (!("progress" in reply)) endings.push(reply);
    else if (!options.signal?.aborted)
      onProgress?.(/** @type {Answers[Type]["progress"]} */ (reply.progress));
  };
  const transport = configuration.thinksInBrowser ? askBrowser : askServer;
  try {
    await transport(type, JSON.stringify({ type, ...fields }), onReply, options);
  } finally {
    options.signal?.throwIfAborted();
  }
  const [ending = {}] = endings;
  if ("result" in ending) return /** @type {Answers[Type]["result"]} */ (ending.result);
  throw new RefusalError(
    /** @type {{ refusal?: RefusalError }} */ (ending).refusal ?? { code: "unreachable" },
  );
}
