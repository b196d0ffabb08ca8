// The review of the game on the analysis board.

/** @import { Board, Chance, Command, Move, Position, Remark, Review, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, onClick } from "../dom.js";
import { ask, persist } from "../engine/ask.js";
import { say } from "../language.js";
import { announce, report } from "../notices.js";
import { describeChance } from "./chance.js";
import { download } from "./files.js";
import { drawGraph } from "./graph.js";

/** Unless it is a forced win. The far end of any other line is a guess. */
const LONGEST_LINE = 7;

export class Reviewer {
  /** @type {Position | null} */
  #game = null;
  /** @type {Review | null} */
  #review = null;
  /** @type {AbortController | null} */
  #search = null;
  #listed = "";
  #redraw;
  #act;

  /**
   * @param {() => void} redraw
   * @param {(command: Command) => void} act
   */
  constructor(redraw, act) {
    this.#redraw = redraw;
    this.#act = act;
    onClick("save-review", () => this.#review && download("fivestone-review.sgf", this.#review.sgf));
  }

  get isRunning() {
    return this.#search !== null;
  }

  get remarks() {
    return this.#review?.remarks ?? [];
  }

  /** @param {Position} game A review lasts for as long as its game is on the board. */
  follow(game) {
    if (game === this.#game) return;
    this.cancel();
    [this.#game, this.#review] = [game, null];
  }

  async start() {
    if (this.#search || this.#review) return;
    const { signal } = (this.#search = new AbortController());
    const bar = find("review-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    this.#redraw();
    const work = async () => {
      this.#review = await ask(
        "review",
        { position: this.#game, ...numbering },
        { signal, onProgress: (done) => (bar.value = done) },
      );
      announce(say("reviewed"));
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

  /** @param {StudyView} view */
  draw({ board, gamePlies, branchPly }) {
    const review = this.#review;
    find("review").hidden = gamePlies === 0;
    find("start-review").hidden = this.isRunning || review !== null;
    find("reviewing").hidden = !this.isRunning;
    find("chart").hidden = find("save-review").hidden = !review;
    if (review)
      drawGraph(review, Math.min(board.ply, branchPly ?? Infinity), (ply) =>
        this.#act({ "go-to-game": ply }),
      );

    // Made afresh only when they change, so that one of them can keep the focus.
    const listed = JSON.stringify([review?.remarks, document.documentElement.lang, numbering]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const items = this.remarks.map((remark) => make("li", {}, ...this.#buttons(remark, board)));
    if (review && !items.length) items.push(make("li", {}, say("noRemarks")));
    find("remarks").replaceChildren(...items);
  }

  /**
   * @param {Remark} remark
   * @param {Board} board
   */
  #buttons({ number, played, judgement, before, after, line, reply }, board) {
    const move = `${number}. ${played.mark} ${nameOf(played.point, board)}`;
    const blame = say(`remark.${judgement}`, { move, chance: describeChance(after) });
    const better = say(judgement === "allowed-win" ? "tougher" : "better", {
      point: nameOf(line[0].point, board),
      chance: describeChance(before),
    });
    const words = [make("b", { class: played.mark }, blame), " ", make("small", {}, better)];
    return [
      this.#lineButton(number, line, before, words),
      this.#lineButton(number, [played, ...reply], after, [say("why")]),
    ];
  }

  /**
   * @param {number} number Of the move that the line replaces.
   * @param {Move[]} line
   * @param {Chance} chance
   * @param {(Node | string)[]} words
   */
  #lineButton(number, line, chance, words) {
    const button = make("button", {}, ...words);
    button.addEventListener("click", () => {
      const shown = chance.moves === null ? line.slice(0, LONGEST_LINE) : line;
      this.#act({ branch: { ply: number - 1, moves: shown.map(({ point }) => point) } });
      find("status").scrollIntoView({ block: "nearest" });
    });
    return button;
  }
}
