// The engine's best moves for the position on the board, as it finds them.

/** @import { Analysis, Board, Point, Position } from "../types.js" */
/** @import { Note } from "../board/grid.js" */
import { nameOf } from "../board/points.js";
import { find, make } from "../dom.js";
import { ask, pause, persist } from "../engine/ask.js";
import { say } from "../language.js";
import { report } from "../notices.js";
import { describeChance } from "./chance.js";

const LINES = 3;
/** No search starts for a position that is only stepped over. */
const SETTLING_MILLISECONDS = 200;
/** The first iterations come faster than anyone can read. */
const REDRAW_MILLISECONDS = 80;

export class BestMoves {
  /** @type {Position | null} */
  #position = null;
  /** @type {Analysis | null} */
  #analysis = null;
  #wantsDefences = false;
  #search = new AbortController();
  #timer = 0;
  #buttons;
  #redraw;

  /**
   * @param {() => void} redraw
   * @param {(point: Point) => void} play
   */
  constructor(redraw, play) {
    this.#redraw = redraw;
    // They stay in place, so that the panel does not jump and the focus is kept.
    this.#buttons = Array.from({ length: LINES }, (_, index) => {
      const button = make("button", {});
      button.addEventListener("click", () => {
        const line = this.#analysis?.lines[index];
        if (line) play(line.moves[0].point);
      });
      return button;
    });
    find("lines").append(...this.#buttons);
  }

  /**
   * @param {Position | null} position
   * @param {boolean} defences Whether to mark every move that does not lose.
   */
  follow(position, defences = false) {
    if (position === this.#position && defences === this.#wantsDefences) return;
    this.#wantsDefences = defences;
    this.#search.abort();
    [this.#position, this.#analysis] = [position, null];
    if (!position) return;
    const { signal } = (this.#search = new AbortController());
    /** @param {Analysis} analysis */
    const onProgress = (analysis) => {
      this.#analysis = analysis;
      if (this.#timer) return;
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        this.#redraw();
      }, REDRAW_MILLISECONDS);
    };
    const work = async () => onProgress(await ask("analyze", { position, defences }, { signal, onProgress }));
    pause(SETTLING_MILLISECONDS).then(() => persist(work, signal, report));
  }

  /** @returns {[Point, Note][]} */
  notes() {
    return (this.#analysis?.lines ?? []).map(({ moves, chance }) => [
      moves[0].point,
      // A cell has room for three characters.
      { kind: "suggested", text: `${Math.round(chance.percent)}%`.slice(0, 3) },
    ]);
  }

  /** @param {Board} board */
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
