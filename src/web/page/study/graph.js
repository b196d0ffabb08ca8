// The graph of the winning chance. X's share is below the curve, and O's above.

/** @import { ReviewView } from "../types.js" */
import { find, makeSvg } from "../dom.js";

const graph = find("graph", SVGSVGElement);
const { width, height } = graph.viewBox.baseVal;

/**
 * @param {ReviewView} review
 * @param {number} ply The one to mark.
 * @param {(ply: number) => void} goTo
 */
export function drawGraph({ chances, remarks }, ply, goTo) {
  const plies = chances.length - 1;
  /** @param {number} ply */
  const x = (ply) => (width * ply) / plies;
  /** @param {number} ply */
  const y = (ply) => height * (1 - chances[ply] / 100);
  const curve = `M${chances.map((_, ply) => `${x(ply)} ${y(ply)}`).join("L")}`;
  graph.replaceChildren(
    makeSvg("path", { class: "share X", d: `${curve}V${height}H0Z` }),
    makeSvg("path", { class: "share O", d: `${curve}V0H0Z` }),
    makeSvg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    makeSvg("path", { class: "cursor", d: `M${x(ply)} 0V${height}` }),
    makeSvg("path", { class: "curve", d: curve }),
    ...remarks.map(({ number, played }) =>
      makeSvg("circle", { class: played.mark, cx: x(number), cy: y(number), r: 4 }),
    ),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    goTo(Math.max(0, Math.round((plies * (clientX - box.left)) / box.width)));
  };
}
