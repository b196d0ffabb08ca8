// The list of moves.

/** @import { Remark, StudyView } from "../types.js" */
import { nameOf } from "../board/points.js";
import { find, make, markCurrent } from "../dom.js";

export const SIGNS = { "lost-the-game": "??", "missed-win": "?!", mistake: "?", "allowed-win": "?" };

let listed = "";

/**
 * @param {StudyView} view
 * @param {Remark[]} remarks
 * @param {(ply: number) => void} goTo
 */
export function drawMoves({ moves, branchPly, board }, remarks, goTo) {
  const list = find("moves");
  // Made afresh only when they change, so that one of them can keep the focus.
  const content = JSON.stringify([moves, branchPly, remarks, nameOf("0,0", board)]);
  if (content !== listed) {
    listed = content;
    const items = moves.map(({ point, mark }, index) => {
      const isTried = index >= (branchPly ?? Infinity);
      const remark = isTried ? undefined : remarks.find(({ number }) => number === index + 1);
      const name = nameOf(point, board) + (remark ? SIGNS[remark.judgement] : "");
      const button = make(
        "button",
        { class: isTried ? `${mark} tried` : mark },
        make("small", {}, `${index + 1}. `),
        name,
      );
      button.addEventListener("click", () => goTo(index + 1));
      return make("li", {}, button);
    });
    list.replaceChildren(...items);
  }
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
