/** Why a request changed nothing. The message is its cause, in English. */
export class Refusal extends Error {
  /** @param {{ code: string, message?: string }} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}
