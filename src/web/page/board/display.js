// Shows what every screen has: the board, its status, and the rules. It announces each move.

/** @import { BoardView } from "../types.js" */
/** @import { Scene } from "./grid.js" */
import { find } from "../dom.js";
import { say } from "../language.js";
import { announce } from "../notices.js";
import { Grid } from "./grid.js";
import { markAt, nameOf } from "./points.js";

/** @typedef {Scene & { status: string, isThinking?: boolean, explanation?: string }} Display */

/** @type {Display | undefined} */
let shown;
const grid = new Grid(() => shown && showBoard(shown));

/** @param {Display} display */
export function showBoard(display) {
  const [before, { board }] = [shown?.board, display];
  shown = display;
  grid.draw(display);
  find("board-area").hidden = find("panel").hidden = false;
  document.body.classList.add("has-board");
  if (board.last && board.last !== before?.last && board.ply >= (before?.ply ?? 0)) {
    const mark = markAt(board.last, board) ?? "";
    announce(say("played", { mark, point: nameOf(board.last, board) }));
  }
  showText("explanation", [...explanations(board), display.explanation ?? ""].join(" ").trim());
  showText("status", grid.preview ? say("tapAgain", { point: nameOf(grid.preview, board) }) : display.status);
  find("status").classList.toggle("thinking", Boolean(display.isThinking));
  find("rule-name").textContent = say("rulesOf", { rule: say(`rule.${board.rule}`) });
  find("rule-text").textContent = say(`about.${board.rule}`, { first: board.firstMark });
}

/** For a screen that has no board yet. */
export function hideBoard() {
  shown = undefined;
  find("board-area").hidden = find("panel").hidden = true;
  document.body.classList.remove("has-board");
}

/** @param {BoardView} board Whose move it is, or how the game ended, in words that take no side. */
export function describeState({ isOver, winner, toMove }) {
  if (winner) return say("wins", { mark: winner });
  return isOver ? say("draw") : say("toMove", { mark: toMove });
}

/** @param {BoardView} board */
function explanations(board) {
  const sentences = board.voidRows.map(({ mark, point, cause }) =>
    say(`void.${cause}`, { mark, point: nameOf(point, board) }),
  );
  if (board.foul) sentences.push(say(`foul.${board.foul}`, { mark: board.firstMark }));
  return board.hasOnlyFouls ? [...sentences, say("onlyFouls", { mark: board.toMove })] : sentences;
}

/**
 * @param {string} id
 * @param {string} text A screen reader hears it if it is new.
 */
function showText(id, text) {
  if (find(id).textContent === text) return;
  find(id).textContent = text;
  if (text) announce(text);
}
