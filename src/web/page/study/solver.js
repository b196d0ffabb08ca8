// The search for a forced win in the position on the board.

/** @import { Command, Position, Solution, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, onClick } from "../dom.js";
import { ask, persist } from "../engine/ask.js";
import { say } from "../language.js";
import { report } from "../notices.js";
import { download } from "./files.js";

export class Solver {
  /** @type {StudyView | null} What was on the board when it was asked. */
  #asked = null;
  /** @type {Solution | null} */
  #solution = null;
  /** @type {AbortController | null} */
  #search = null;
  #listed = "";
  #redraw;
  #showLine;

  /**
   * @param {() => void} redraw
   * @param {(position: Position, command: Command) => void} showLine
   */
  constructor(redraw, showLine) {
    this.#redraw = redraw;
    this.#showLine = showLine;
    onClick("save-proof", () => this.#solution && download("fivestone-proof.sgf", this.#solution.sgf));
  }

  get isRunning() {
    return this.#search !== null;
  }

  /** @param {StudyView} view */
  async start(view) {
    const { signal } = (this.#search = new AbortController());
    [this.#asked, this.#solution] = [view, null];
    this.#redraw();
    const fields = { position: view.shown, goal: find("goal", HTMLSelectElement).value, ...numbering };
    const work = async () => {
      this.#solution = await ask("solve", fields, { signal });
    };
    await persist(work, signal, report);
    if (signal.aborted) return;
    this.#search = null;
    this.#redraw();
  }

  cancel() {
    this.#search?.abort();
    this.#search = null;
  }

  /** @param {StudyView} view An answer lasts while its position, or a line from it, is on the board. */
  follow({ game, moves, board }) {
    const asked = this.#asked;
    const start = (/** @type {StudyView["moves"]} */ line) => JSON.stringify(line.slice(0, asked?.board.ply));
    if (
      !asked ||
      (game === asked.game && board.ply >= asked.board.ply && start(moves) === start(asked.moves))
    )
      return;
    this.cancel();
    [this.#asked, this.#solution] = [null, null];
  }

  draw() {
    const [asked, solution] = [this.#asked, this.#solution];
    // Made afresh only when they change, so that one of them can keep the focus.
    const listed = JSON.stringify([solution?.wins, this.isRunning, document.documentElement.lang, numbering]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    find("solve").textContent = say(this.isRunning ? "cancel" : "solve");
    find("save-proof").hidden = !solution?.wins.length;
    find("verdict").textContent = this.#verdict();
    if (!asked || !solution) return find("wins").replaceChildren();
    const buttons = solution.wins.map(({ moves, length }) => {
      const points = moves.map(({ point }) => point);
      const names = points.map((point) => nameOf(point, asked.board)).join(" ");
      const button = make(
        "button",
        {},
        make("b", {}, say("winsIn", { moves: length })),
        " ",
        make("span", {}, names),
      );
      button.addEventListener("click", () => {
        this.#showLine(asked.position, { continue: points });
        find("status").scrollIntoView({ block: "nearest" });
      });
      return button;
    });
    find("wins").replaceChildren(...buttons);
  }

  #verdict() {
    if (!this.#asked || !this.#solution) return this.isRunning ? say("solving") : "";
    const { wins, isComplete } = this.#solution;
    const verdict = wins.length ? "solved" : "noWin";
    return say(isComplete ? verdict : `${verdict}.limit`, { mark: this.#asked.board.toMove });
  }
}
