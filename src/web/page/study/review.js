// The review of the game on the analysis board.

/** @import { Command, Position, Remark, Review, StudyView } from "../types.js" */
import { nameOf } from "../board/points.js";
import { find, make } from "../dom.js";
import { ask, persist } from "../engine/ask.js";
import { say } from "../language.js";
import { announce, report } from "../notices.js";
import { describeChance } from "./chance.js";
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
        { position: this.#game },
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
    find("chart").hidden = !review;
    if (review)
      drawGraph(review, Math.min(board.ply, branchPly ?? Infinity), (ply) =>
        this.#act({ "go-to-game": ply }),
      );

    // Made afresh only when they change, so that one of them can keep the focus.
    const listed = JSON.stringify([review?.remarks, document.documentElement.lang]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const items = this.remarks.map((remark) => make("li", {}, this.#remarkButton(remark, board.width)));
    if (review && !items.length) items.push(make("li", {}, say("noRemarks")));
    find("remarks").replaceChildren(...items);
  }

  /**
   * @param {Remark} remark
   * @param {number} width
   */
  #remarkButton({ number, played, judgement, before, after, line }, width) {
    const move = `${number}. ${played.mark} ${nameOf(played.point, width)}`;
    const blame = say(`remark.${judgement}`, { move, chance: describeChance(after) });
    const better = say("better", { point: nameOf(line[0].point, width), chance: describeChance(before) });
    const button = make(
      "button",
      {},
      make("b", { class: played.mark }, blame),
      " ",
      make("small", {}, better),
    );
    button.addEventListener("click", () => {
      const shown = before.moves === null ? line.slice(0, LONGEST_LINE) : line;
      this.#act({ branch: { ply: number - 1, moves: shown.map(({ point }) => point) } });
      find("status").scrollIntoView({ block: "nearest" });
    });
    return button;
  }
}
