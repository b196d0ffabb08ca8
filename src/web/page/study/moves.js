// The list of moves, with its variations and comments.

/** @import { BoardView, ListedMove, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, markCurrent, rebuild } from "../dom.js";
import { say } from "../language.js";
import { submit } from "./state.js";

/** Deeper variations are indented no further, or a phone would have no room for them. */
const MAX_INDENT = 6;

const list = find("moves");

list.addEventListener("click", ({ target }) => {
  const node = target instanceof Element && target.closest("button")?.dataset.node;
  if (node) submit({ node: Number(node) });
});

/** @param {StudyView} view */
export function drawMoves({ rows, node, board }) {
  const hadFocus = list.contains(document.activeElement);
  rebuild("moves", [rows, board.width, board.height, numbering], () =>
    rows.map(({ level, isChoice, moves }) => {
      const parts = moves.flatMap((move) => listed(move, board));
      const row = make(
        "li",
        { class: isChoice ? "variation choice" : level ? "variation" : "main" },
        ...parts,
      );
      row.style.setProperty("--level", String(Math.min(level, MAX_INDENT)));
      return row;
    }),
  );
  const [before, now] = ["[aria-current]", `[data-node="${node}"]`].map((it) => list.querySelector(it));
  if (before) markCurrent(before, false);
  if (now) markCurrent(now, true);
  // Only the list may scroll, not the page.
  if (now !== before) list.scrollTop = now instanceof HTMLElement ? now.offsetTop - list.clientHeight / 2 : 0;
  // One stop for Tab; the arrows step through the rest.
  const stop = now ?? list.querySelector("button");
  list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  stop?.setAttribute("tabindex", "0");
  if (hadFocus && stop instanceof HTMLElement) stop.focus({ preventScroll: true });
}

/**
 * @param {ListedMove} move
 * @param {BoardView} board
 */
function listed({ node, step, glyph, comment, hidesMoves }, board) {
  const shownSign = glyph ?? "";
  const words =
    step.kind === "move"
      ? [make("small", {}, `${step.number}. `), nameOf(step.point, board) + shownSign]
      : [say(`step.${step.kind}`) + shownSign];
  const attributes = { "data-node": node, tabindex: -1, class: "mark" in step ? step.mark : "" };
  const button = make("button", attributes, ...words, hidesMoves ? "…" : "");
  return comment ? [button, make("span", { class: "comment" }, comment)] : [button];
}
