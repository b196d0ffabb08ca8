// Sends a request to the engine, whether that runs in a worker or on the server.

/** @import { Answers, PageRequest } from "../types.js" */
/** @import { AnyReply } from "./refusal.js" */
import { configuration } from "../configuration.js";
import { askBrowser } from "./browser.js";
import { RefusalError } from "./refusal.js";
import { askServer } from "./server.js";

/**
 * @template Request
 * @typedef {Request extends unknown ? Omit<Request, "type"> : never} Fields Each form of it, without its type.
 */

const transport = configuration.thinksInBrowser ? askBrowser : askServer;

/**
 * @template {keyof Answers} Type
 * @param {Type} type
 * @param {Fields<Extract<PageRequest, { type: Type }>>} fields
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Answers[Type]["progress"]) => void }} [options]
 * @returns {Promise<Answers[Type]["result"]>}
 */
export async function ask(type, fields, { signal, onProgress } = {}) {
  let last = /** @type {AnyReply} */ ({ refusal: { code: "unreachable", message: "" } });
  /** @param {AnyReply} reply */
  const onReply = (reply) => {
    if (!("progress" in reply)) last = reply;
    else if (!signal?.aborted) onProgress?.(/** @type {Answers[Type]["progress"]} */ (reply.progress));
  };
  await transport(JSON.stringify({ type, ...fields }), onReply, signal);
  signal?.throwIfAborted();
  if ("refusal" in last) throw new RefusalError(last.refusal);
  return /** @type {{ result: Answers[Type]["result"] }} */ (last).result;
}
