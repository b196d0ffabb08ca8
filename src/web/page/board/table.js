// What every screen has: the board, the lines round it, the rules panel, and a voice for each move.

/** @import { Board, Mark } from "../types.js" */
/** @import { Scene } from "./grid.js" */
import { find, make } from "../dom.js";
import { say } from "../language.js";
import { announce } from "../notices.js";
import { Grid } from "./grid.js";
import { nameOf } from "./points.js";

/** @typedef {Scene & { status: string, isThinking?: boolean, explanation?: string }} Table */

/** @type {Table | undefined} */
let shown;
const grid = new Grid(() => shown && showTable(shown));

/** @param {Table} table */
export function showTable(table) {
  const [before, { board }] = [shown?.board, table];
  shown = table;
  grid.draw(table);
  find("table").hidden = find("panel").hidden = false;
  if (board.last && board.last !== before?.last && board.ply >= (before?.ply ?? 0)) {
    const mark = board.stones.X.includes(board.last) ? "X" : "O";
    announce(say("played", { mark, point: nameOf(board.last, board) }));
  }
  write("explanation", [...explanations(board), table.explanation ?? ""].join(" ").trim());
  write("status", grid.preview ? say("tapAgain", { point: nameOf(grid.preview, board) }) : table.status);
  find("status").classList.toggle("thinking", Boolean(table.isThinking));
  find("rule-name").textContent = say("rulesOf", { rule: say(`rule.${board.rule}`) });
  find("rule-text").textContent = say(`about.${board.rule}`, { first: board.firstMark });
}

/** For a screen that has no board yet. */
export function clearTable() {
  shown = undefined;
  find("table").hidden = find("panel").hidden = true;
}

/**
 * Whose move it is, or how the game ended, for someone who takes no side.
 * @param {{ isOver: boolean, winner: Mark | null, toMove: Mark }} game
 */
export function standing({ isOver, winner, toMove }) {
  if (winner) return say("wins", { mark: winner });
  return isOver ? say("draw") : say("toMove", { mark: toMove });
}

/** @param {{ name: string, mark: Mark, wins: number }[]} players */
export function showScore(players) {
  const [left, right] = players.map(({ name, mark }) =>
    make("span", {}, name && `${name} `, make("strong", { class: mark }, mark)),
  );
  find("score").replaceChildren(
    left,
    " ",
    make("b", {}, players.map(({ wins }) => wins).join(" : ")),
    " ",
    right,
  );
}

/** @param {Board} board */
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
function write(id, text) {
  if (find(id).textContent === text) return;
  find(id).textContent = text;
  if (text) announce(text);
}
