/** @import { Answers, RefusalCode, Reply } from "../types.js" */

/** @typedef {"unreachable" | "no-download" | "no-network" | "no-simd" | "broken"} PageCode */
/** @typedef {RefusalCode | PageCode} Code */

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {number} [networkPatience] How many milliseconds to wait for a network's download, if not to its end.
 */

/**
 * @callback Transport
 * @param {keyof Answers} type
 * @param {string} request
 * @param {(reply: Reply<unknown>) => void} onReply
 * @param {Options} options
 * @returns {Promise<void>}
 */

/** Why a request changed nothing. The message is its cause, in English. */
export class RefusalError extends Error {
  /** @param {{ code: Code, message?: string }} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {...Code} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof RefusalError && codes.includes(error.code);
}

/** @param {unknown} error Whether the same request may succeed a little later. */
export function mayPass(error) {
  return isRefusal(error, "busy", "unreachable", "no-download");
}
