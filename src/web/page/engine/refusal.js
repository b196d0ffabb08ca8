/** @import { RefusalCode, Reply } from "../types.js" */

/** @typedef {RefusalCode | "unreachable" | "no-network" | "broken"} Code The page makes the last three. */
/** @typedef {Reply<unknown> | { refusal: { code: Code, message: string } }} AnyReply */
/** @typedef {(request: string, onReply: (reply: AnyReply) => void, signal?: AbortSignal) => Promise<void>} Transport */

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
