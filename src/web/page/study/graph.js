// The graph of the winning chance. X's share is below the review's curve, and O's above. In a game
// between engines, each engine's own view is a curve in the colour of its mark.

/** @import { StudyView } from "../types.js" */
import { find, makeSvg } from "../dom.js";

const graph = find("graph", SVGSVGElement);
const { width, height } = graph.viewBox.baseVal;

/**
 * @param {StudyView} view
 * @param {(ply: number) => void} goTo
 */
export function drawGraph({ engineCurves, review, gamePlies, branchPly, board }, goTo) {
  const engines = Object.entries(engineCurves).filter(([, points]) => points.length);
  find("chart").hidden = !review && !engines.length;
  find("engine-curves").hidden = !engines.length;
  if (find("chart").hidden) return;
  /** @param {number} ply */
  const x = (ply) => (width * ply) / gamePlies;
  /** @param {number} percent */
  const y = (percent) => height * (1 - percent / 100);
  /** @param {[number, number][]} points */
  const path = (points) => `M${points.map(([ply, percent]) => `${x(ply)} ${y(percent)}`).join("L")}`;
  const curve = path([...(review?.chances.entries() ?? [])]);
  const reviewed = review && [
    makeSvg("path", { class: "share X", d: `${curve}V${height}H0Z` }),
    makeSvg("path", { class: "share O", d: `${curve}V0H0Z` }),
    makeSvg("path", { class: "curve", d: curve }),
    ...review.remarks.map(({ number, played }) =>
      makeSvg("circle", { class: played.mark, cx: x(number), cy: y(review.chances[number]), r: 4 }),
    ),
  ];
  graph.replaceChildren(
    makeSvg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    makeSvg("path", { class: "cursor", d: `M${x(Math.min(board.ply, branchPly ?? Infinity))} 0V${height}` }),
    ...engines.map(([mark, points]) => makeSvg("path", { class: `engine ${mark}`, d: `${path(points)}h0` })),
    ...(reviewed ?? []),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    goTo(Math.max(0, Math.round((gamePlies * (clientX - box.left)) / box.width)));
  };
}
