// Points as the engine sends them, and as people read them.

/** @import { Point } from "../types.js" */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Point} point */
export function coordinates(point) {
  return point.split(",").map(Number);
}

/**
 * A board wider than the alphabet counts both ways from 0.
 * @param {Point} point
 * @param {number} width
 */
export function labels(point, width) {
  const [x, y] = coordinates(point);
  return width > LETTERS.length ? [`${x}`, `${y}`] : [LETTERS[x], `${y + 1}`];
}

/**
 * @param {Point} point
 * @param {number} width
 */
export function nameOf(point, width) {
  return labels(point, width).join(width > LETTERS.length ? "," : "");
}
