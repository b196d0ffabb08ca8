// Points as the engine sends them, and as people read them.

/** @import { Point } from "../types.js" */
import { getPreference } from "../storage.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @typedef {{ width: number, height: number }} Size */

/** Where row 1 is. */
export const numbering = { rows: getPreference("rows") === "bottom" ? "bottom" : "top" };

/** @param {Point} point */
export function coordinates(point) {
  return point.split(",").map(Number);
}

/**
 * A board wider than the alphabet counts both ways from 0.
 * @param {Point} point
 * @param {Size} size
 */
export function labels(point, { width, height }) {
  const [x, y] = coordinates(point);
  if (width > LETTERS.length) return [`${x}`, `${y}`];
  return [LETTERS[x], `${numbering.rows === "bottom" ? height - y : y + 1}`];
}

/**
 * @param {Point} point
 * @param {Size} size
 */
export function nameOf(point, size) {
  return labels(point, size).join(size.width > LETTERS.length ? "," : "");
}
