// The search for a forced win in the position on the board.

/** @import { Goal, MoveView, SolutionView, StudyView, WinView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, onClick, rebuild } from "../dom.js";
import { download } from "../download.js";
import { ask } from "../engine/ask.js";
import { Task } from "../engine/tasks.js";
import { say } from "../language.js";

export class Solver {
  /** @type {StudyView | null} What was on the board when the search began. */
  #asked = null;
  /** @type {SolutionView | null} */
  #solution = null;
  search = new Task();
  #redraw;
  #showLine;

  /**
   * @param {() => void} redraw
   * @param {(ply: number, line: MoveView[]) => void} showLine
   */
  constructor(redraw, showLine) {
    this.#redraw = redraw;
    this.#showLine = showLine;
    onClick("save-proof", () => this.#solution?.sgf && download("fivestone-proof.sgf", this.#solution.sgf));
  }

  /** @param {StudyView} view */
  async start(view) {
    [this.#asked, this.#solution] = [view, null];
    const goal = /** @type {Goal} */ (find("goal", HTMLSelectElement).value);
    await this.search.run(async (signal) => {
      this.#solution = await ask("solve", { position: view.shown, goal, ...numbering }, { signal });
    });
    this.#redraw();
  }

  /** @param {StudyView} view A solution lasts while its position, or a line from it, is on the board. */
  follow({ start, moves }) {
    const asked = this.#asked;
    if (!asked) return;
    if (start === asked.start && asked.moves.every((point, index) => point === moves[index])) return;
    this.search.cancel();
    [this.#asked, this.#solution] = [null, null];
  }

  draw() {
    const [asked, wins] = [this.#asked, this.#solution?.wins ?? []];
    find("solve").textContent = say(this.search.isRunning ? "cancel" : "solve");
    find("save-proof").hidden = !wins.length || !this.#solution?.sgf;
    // A screen reader would repeat the verdict each time that it is set.
    const verdict = this.#verdict();
    rebuild("verdict", [verdict], () => (verdict ? [new Text(verdict)] : []));
    rebuild("wins", [wins, numbering], () => (asked ? wins.map((win) => this.#winButton(win, asked)) : []));
  }

  /**
   * @param {WinView} win
   * @param {StudyView} asked
   */
  #winButton({ moves, length }, { board }) {
    const names = moves.map(({ point }) => nameOf(point, board)).join(" ");
    const show = () => this.#showLine(board.ply, moves);
    return makeButton(show, make("b", {}, say("winsIn", { moves: length })), " ", make("span", {}, names));
  }

  #verdict() {
    if (!this.#asked || !this.#solution) return this.search.isRunning ? say("solving") : "";
    const { wins, isComplete } = this.#solution;
    const verdict = wins.length ? "solved" : "noWin";
    return say(isComplete ? verdict : `${verdict}.limit`, { mark: this.#asked.board.toMove });
  }
}
