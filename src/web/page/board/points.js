// Turns the engine's points (`7,7`) into coordinates and names (`h8`).

/** @import { BoardView, Point, Rows } from "../types.js" */
import { getPreference } from "../storage.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @typedef {{ width: number, height: number }} Dimensions */

/** @type {{ rows: Rows }} Where row 1 is. */
export const numbering = { rows: getPreference("rows") === "bottom" ? "bottom" : "top" };

/** @param {Point} point */
export function coordinates(point) {
  return point.split(",").map(Number);
}

/**
 * A point's column and row. On a board wider than the alphabet, both are numbers from 0.
 * @param {Point} point
 * @param {Dimensions} size
 */
export function labels(point, { width, height }) {
  const [x, y] = coordinates(point);
  if (width > LETTERS.length) return [`${x}`, `${y}`];
  return [LETTERS[x], `${numbering.rows === "bottom" ? height - y : y + 1}`];
}

/**
 * @param {Point} point
 * @param {Dimensions} size
 */
export function nameOf(point, size) {
  return labels(point, size).join(size.width > LETTERS.length ? "," : "");
}

/**
 * @param {Point} point
 * @param {BoardView} board
 */
export function markAt(point, { stones }) {
  return /** @type {const} */ (["X", "O"]).find((mark) => stones[mark].includes(point));
}
