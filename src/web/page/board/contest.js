// What a game on this device and a game online say alike: the steps of Swap2, and how the game ended.

/** @import { BoardView, ContestView, Mark } from "../types.js" */
import { find, onClick, reveal } from "../dom.js";
import { say } from "../language.js";

/** @typedef {{ board: BoardView, contest: ContestView }} Game */
/** @typedef {{ take: Mark } | "add-two"} Choice */

/** The first move after the longest opening, and the reply to it. */
const LAST_PLY_AFTER_OPENING = 6;

/** @type {(choice: Choice) => void} */
let choose = () => {};

onClick("take-x", () => choose({ take: "X" }));
onClick("take-o", () => choose({ take: "O" }));
onClick("add-two", () => choose("add-two"));

/** @type {(mark: Mark) => Mark} */
export const otherMark = (mark) => (mark === "X" ? "O" : "X");

/**
 * @param {ContestView} contest
 * @param {typeof choose | null} onChoice Null unless the player on turn is at this screen.
 */
export function showChoices({ stage, isOver }, onChoice) {
  if (onChoice) choose = onChoice;
  const isChoosing = stage.kind === "choose" && !isOver;
  find("add-two").hidden = !isChoosing || !stage.mayAddTwo;
  reveal("choices", isChoosing && onChoice ? JSON.stringify(stage) : "");
}

/**
 * The headline of a game in which nobody is "you", or of an opening.
 * @param {Game} game
 * @param {string} name That of the player on turn.
 */
export function describeTurn({ board, contest: { stage, isOver, winner, earlyEnd } }, name) {
  if (winner) return say("wins", { mark: winner });
  if (isOver) return say(earlyEnd === "void" ? "noResult" : earlyEnd ? "agreedDraw" : "draw");
  if (stage.kind === "play") return say("toMove", { mark: board.toMove });
  if (stage.kind === "choose") return say("swap2.choose", { name });
  return say("swap2.place", { name, number: stage.number, count: stage.count, mark: board.toMove });
}

/**
 * The words under the board: how the game ended early, or what the opening asks for.
 * @param {Game} game
 * @param {{ mayAct: boolean, chosen: string }} player `chosen` says who has which mark, under Swap2.
 */
export function explainContest({ board, contest: { stage, isOver, winner, earlyEnd } }, { mayAct, chosen }) {
  if (earlyEnd === "void") return say("end.void");
  if (winner && earlyEnd && earlyEnd !== "drawn") return say(`end.${earlyEnd}`, { mark: otherMark(winner) });
  if (isOver) return "";
  const marks = { first: board.firstMark, second: otherMark(board.firstMark) };
  if (stage.kind === "play") return board.ply <= LAST_PLY_AFTER_OPENING ? chosen : "";
  if (!mayAct) return say("swap2.about");
  if (stage.kind === "place") return say(stage.count === 3 ? "swap2.placeThree" : "swap2.placeTwo", marks);
  return say(stage.mayAddTwo ? "swap2.chooseOrAdd" : "swap2.chooseOnly", marks);
}
