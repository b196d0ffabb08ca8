// The engine's best moves for the position on the board, as it finds them.

/** @import { AnalysisView, BoardView, Point, PositionQuery } from "../types.js" */
/** @import { Note } from "../board/grid.js" */
import { nameOf } from "../board/points.js";
import { find, make, makeButton } from "../dom.js";
import { ask } from "../engine/ask.js";
import { pause, Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { describeChance } from "./chance.js";

const LINES = 3;
/** The wait before a search, so that stepping quickly through a game starts none. */
const SETTLING_MILLISECONDS = 200;
/** The first iterations come faster than anyone can read. */
const REDRAW_MILLISECONDS = 80;

export class BestMoves {
  /** @type {PositionQuery | null} */
  #position = null;
  /** @type {AnalysisView | null} */
  #analysis = null;
  #wantsDefences = false;
  #search = new Task();
  #timer = 0;
  #buttons;
  #redraw;

  /**
   * @param {() => void} redraw
   * @param {(point: Point) => void} play
   */
  constructor(redraw, play) {
    this.#redraw = redraw;
    // The buttons are made once, so that the panel does not jump and the focus is kept.
    this.#buttons = Array.from({ length: LINES }, (_, index) =>
      makeButton(() => {
        const line = this.#analysis?.lines[index];
        if (line) play(line.moves[0].point);
      }),
    );
    find("lines").append(...this.#buttons);
  }

  /**
   * @param {PositionQuery | null} position
   * @param {boolean} defences Whether to mark every move that does not lose.
   */
  follow(position, defences = false) {
    if (position === this.#position && defences === this.#wantsDefences) return;
    this.#wantsDefences = defences;
    this.#search.cancel();
    [this.#position, this.#analysis] = [position, null];
    if (!position) return;
    /** @param {AnalysisView} analysis */
    const onProgress = (analysis) => {
      this.#analysis = analysis;
      if (this.#timer) return;
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        this.#redraw();
      }, REDRAW_MILLISECONDS);
    };
    this.#search.run(async (signal) => {
      await pause(SETTLING_MILLISECONDS);
      onProgress(await ask("analyze", { position, defences }, { signal, onProgress }));
    });
  }

  /** @returns {[Point, Note][]} */
  notes() {
    return (this.#analysis?.lines ?? []).map(({ moves, chance }) => [
      moves[0].point,
      // A cell has room for three characters.
      { kind: "suggested", text: `${Math.round(chance.percent)}%`.slice(0, 3) },
    ]);
  }

  /** @param {BoardView} board */
  draw(board) {
    const { lines = [], depth = null } = this.#analysis ?? {};
    find("lines").hidden = !this.#position;
    find("depth").textContent = depth ? say("depth", { mark: board.toMove, depth }) : "";
    this.#buttons.forEach((button, index) => {
      const line = lines.at(index);
      button.setAttribute("aria-disabled", String(!line));
      const isLost = index === 0 && this.#wantsDefences && this.#analysis;
      if (!line) return button.replaceChildren(isLost ? say("noDefence") : "…");
      const moves = line.moves.map(({ point }) => nameOf(point, board)).join(" ");
      button.replaceChildren(make("b", {}, describeChance(line.chance)), " ", make("span", {}, moves));
    });
  }
}
