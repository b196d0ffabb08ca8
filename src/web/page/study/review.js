// The review of the game on the analysis board.

/** @import { BoardView, ChanceView, MoveView, PositionQuery, RemarkView, ReviewView, StudyCommand, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, onClick, rebuild } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { announce } from "../notices.js";
import { describeChance } from "./chance.js";
import { download } from "./files.js";
import { drawGraph } from "./graph.js";

/** A line that is not a forced win is cut to this length, since its later moves are guesses. */
const MAX_LINE_MOVES = 7;

export class Reviewer {
  /** @type {PositionQuery | null} */
  #game = null;
  /** @type {ReviewView | null} */
  #review = null;
  search = new Task();
  #redraw;
  #submit;

  /**
   * @param {() => void} redraw
   * @param {(command: StudyCommand) => void} submit
   */
  constructor(redraw, submit) {
    this.#redraw = redraw;
    this.#submit = submit;
    onClick("save-review", () => this.#review?.sgf && download("fivestone-review.sgf", this.#review.sgf));
  }

  get remarks() {
    return this.#review?.remarks ?? [];
  }

  /** @param {PositionQuery} game A review lasts for as long as its game is on the board. */
  follow(game) {
    if (game === this.#game) return;
    this.search.cancel();
    [this.#game, this.#review] = [game, null];
  }

  async start() {
    const position = this.#game;
    if (!position || this.search.isRunning || this.#review) return;
    const bar = find("review-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    await this.search.run(async (signal) => {
      this.#redraw();
      const onProgress = (/** @type {number} */ done) => (bar.value = done);
      this.#review = await ask("review", { position, ...numbering }, { signal, onProgress });
      announce(say("reviewed"));
    });
    this.#redraw();
  }

  /** @param {StudyView} view */
  draw({ board, gamePlies, branchPly }) {
    const review = this.#review;
    find("review").hidden = gamePlies === 0;
    find("start-review").hidden = this.search.isRunning || review !== null;
    find("reviewing").hidden = !this.search.isRunning;
    find("chart").hidden = !review;
    find("save-review").hidden = !review?.sgf;
    const graphPly = Math.min(board.ply, branchPly ?? Infinity);
    if (review) drawGraph(review, graphPly, (ply) => this.#submit({ "go-to-game": ply }));
    rebuild("remarks", [review?.remarks, numbering], () => {
      if (review?.remarks.length === 0) return [make("li", {}, say("noRemarks"))];
      return this.remarks.map((remark) => make("li", {}, ...this.#buttons(remark, board)));
    });
  }

  /**
   * @param {RemarkView} remark
   * @param {BoardView} board
   */
  #buttons({ number, played, judgement, before, after, line, reply }, board) {
    const move = `${number}. ${played.mark} ${nameOf(played.point, board)}`;
    const fault = say(`remark.${judgement}`, { move, chance: describeChance(after) });
    const better = say(judgement === "allowed-win" ? "tougher" : "better", {
      point: nameOf(line[0].point, board),
      chance: describeChance(before),
    });
    const words = [make("b", { class: played.mark }, fault), " ", make("small", {}, better)];
    return [
      this.#lineButton(number, line, before, words),
      this.#lineButton(number, [played, ...reply], after, [say("why")]),
    ];
  }

  /**
   * @param {number} number The number of the move that the line replaces.
   * @param {MoveView[]} line
   * @param {ChanceView} chance
   * @param {(Node | string)[]} words
   */
  #lineButton(number, line, chance, words) {
    const shown = chance.moves === null ? line.slice(0, MAX_LINE_MOVES) : line;
    const show = () => {
      this.#submit({ branch: { ply: number - 1, moves: shown.map(({ point }) => point) } });
      find("status").scrollIntoView({ block: "nearest" });
    };
    return makeButton(show, ...words);
  }
}
