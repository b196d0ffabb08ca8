// Noughts and crosses as a thick pen draws them, in a square of 100.

/** @import { Mark, Point } from "../types.js" */
import { makeSvg } from "../dom.js";
import { coordinates } from "./points.js";

const STROKES = {
  X: [
    ["M24 22Q47 44 78 78", "M77 23Q54 44 22 79"],
    ["M22 27Q52 46 76 80", "M73 20Q50 55 25 77"],
    ["M27 20Q44 52 79 75", "M80 27Q46 46 23 76"],
    ["M21 23Q56 55 74 77", "M76 21Q60 47 28 81"],
  ],
  O: [
    ["M58 21C30 14 17 42 23 60S62 88 75 64 74 24 46 25"],
    ["M40 22C18 34 18 68 40 78S80 66 78 44Q75 26 58 21"],
    ["M74 31C52 10 20 28 20 53S46 84 66 73 86 42 60 24"],
    ["M50 20C28 22 22 48 27 65S56 86 70 70 78 22 44 23"],
  ],
};

/**
 * The drawing depends only on the point, so it survives a reload. Neighbours get different ones.
 * @param {Mark} mark
 * @param {Point} point
 */
export function drawMark(mark, point) {
  const [x, y] = coordinates(point);
  const tilt = ((7 * x * x + 11 * y + 3 * x * y) % 15) - 7;
  const transform = `rotate(${tilt} 50 50)`;
  const paths = STROKES[mark][(x + 2 * y) % 4].map((d) => makeSvg("path", { d, transform, pathLength: 1 }));
  return makeSvg("svg", { class: mark, viewBox: "0 0 100 100", "aria-hidden": "true" }, ...paths);
}

/**
 * A slightly bent line through a row, in cells.
 * @param {Point[]} row
 * @param {"winning" | "void"} kind
 */
export function drawStrike(row, kind) {
  const [[x1, y1], [x2, y2]] = [row[0], row[row.length - 1]].map(coordinates);
  const [dx, dy] = [Math.sign(x2 - x1), Math.sign(y2 - y1)];
  const start = `${x1 - 0.35 * dx} ${y1 - 0.35 * dy}`;
  const bend = `${(x1 + x2) / 2 + 0.15 * dy} ${(y1 + y2) / 2 - 0.15 * dx}`;
  const end = `${x2 + 0.35 * dx} ${y2 + 0.35 * dy}`;
  return makeSvg("path", { class: kind, d: `M${start}Q${bend} ${end}`, pathLength: 1 });
}
