// The list of moves.

/** @import { RemarkView, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, markCurrent, rebuild } from "../dom.js";

export const SIGNS = { "lost-the-game": "??", "missed-win": "?!", mistake: "?", "allowed-win": "?" };

/**
 * @param {StudyView} view
 * @param {RemarkView[]} remarks
 * @param {(ply: number) => void} goTo
 */
export function drawMoves({ moves, branchPly, board }, remarks, goTo) {
  const list = find("moves");
  rebuild("moves", [moves, branchPly, remarks, board.width, board.height, numbering], () =>
    moves.map(({ point, mark }, index) => {
      const isTried = index >= (branchPly ?? Infinity);
      const remark = isTried ? undefined : remarks.find(({ number }) => number === index + 1);
      const name = nameOf(point, board) + (remark ? SIGNS[remark.judgement] : "");
      const button = makeButton(() => goTo(index + 1), make("small", {}, `${index + 1}. `), name);
      button.className = isTried ? `${mark} tried` : mark;
      return make("li", {}, button);
    }),
  );
  list.querySelectorAll("button").forEach((button, index) => {
    const isCurrent = index + 1 === board.ply;
    // Only the list may scroll, not the page.
    if (isCurrent && !button.hasAttribute("aria-current"))
      list.scrollTop = button.offsetTop - list.clientHeight / 2;
    markCurrent(button, isCurrent);
    // One stop for Tab; the arrows step through the rest.
    button.tabIndex = index + 1 === Math.max(board.ply, 1) ? 0 : -1;
  });
}
