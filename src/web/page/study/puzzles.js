// "Try again": one side's missed wins and losing moves, as puzzles.

/** @import { AttemptView, BoardView, Mark, Point, RemarkView, StudyView } from "../types.js" */
/** @import { Note } from "../board/grid.js" */
import { nameOf } from "../board/points.js";
import { find, makeButton, onClick, rebuild } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { describeChance } from "./chance.js";
import { describeFault, showRemark } from "./review.js";
import { go, state, submit } from "./state.js";

export class Puzzles {
  /** @type {RemarkView[]} */
  #remarks = [];
  #index = 0;
  #game = "";
  /** @type {AttemptView | "shown" | null} */
  #answer = null;
  #check = new Task();

  constructor() {
    onClick("next-puzzle", () => this.#present(this.#index + 1));
    onClick("stop-puzzles", () => this.#present(Infinity));
    onClick("show-answer", () => {
      this.#check.cancel();
      this.#answer = "shown";
      showRemark(this.#remarks[this.#index].number, false);
    });
  }

  get isActive() {
    return this.#index < this.#remarks.length;
  }

  get isOpen() {
    return this.isActive && this.#answer !== "shown" && !this.#answer?.isRight;
  }

  stop() {
    this.#check.cancel();
    this.#remarks = [];
    this.#showPanel();
  }

  /** @param {Point} point */
  async attempt(point) {
    const { puzzle, number } = this.#remarks[this.#index];
    if (!puzzle || !this.isOpen) return;
    this.#answer = null;
    await this.#check.run(async (signal) => {
      state.onChange();
      const answer = (this.#answer = await ask("attempt", { ...puzzle, point }, { signal }));
      if (answer.isRight) await submit({ edit: { line: { ply: number - 1, moves: [point] } } });
    });
    state.onChange();
  }

  /** @returns {[Point, Note][]} */
  notes() {
    const answer = this.#answer;
    if (!this.isOpen || !answer || answer === "shown") return [];
    return [[answer.line.moves[0].point, { kind: "rejected", text: "?" }]];
  }

  /** @param {BoardView} board What the puzzle asks, or how the last try went. */
  status(board) {
    const [{ puzzle, played, line }, answer] = [this.#remarks[this.#index], this.#answer];
    const best = line[0].point;
    if (this.#check.isRunning && !answer) return say("checking");
    if (answer === "shown") return say("answerIs", { point: nameOf(best, board) });
    if (!answer) return say(`task.${puzzle?.task ?? "win"}`, { mark: played.mark });
    const [tried, ...later] = answer.line.moves.slice(0, 2).map(({ point }) => nameOf(point, board));
    const values = { point: tried, chance: describeChance(answer.line.chance), reply: later.join("") };
    if (answer.isRight) return say("right", values);
    if (answer.line.moves[0].point === best) return say("reviewWasWrong", values);
    return say(puzzle?.task === "win" || !later.length ? "wrong" : "wrong.reply", values);
  }

  /** @param {StudyView} view */
  draw({ review, game, board }) {
    if (`${state.study?.id} ${game}` !== this.#game) this.stop();
    this.#game = `${state.study?.id} ${game}`;
    /** @param {Mark} mark */
    const own = (mark) =>
      (review?.remarks ?? []).filter(({ puzzle, played }) => puzzle && played.mark === mark);
    const sides = /** @type {const} */ (["X", "O"]).filter((mark) => own(mark).length);
    rebuild("try-again", [sides.map((mark) => own(mark).map(({ puzzle, line }) => [puzzle, line]))], () =>
      sides.map((mark) =>
        makeButton(() => this.#start(own(mark)), say("tryAgain", { mark, count: own(mark).length })),
      ),
    );
    this.#showPanel();
    if (!this.isActive) return;
    const place = { number: this.#index + 1, count: this.#remarks.length };
    find("puzzle-text").textContent = say("puzzleOf", {
      ...place,
      fault: describeFault(this.#remarks[this.#index], board),
    });
    find("show-answer").hidden = !this.isOpen;
    find("next-puzzle").hidden = place.number === place.count;
  }

  /** It takes the place of all that could give the answer away. */
  #showPanel() {
    document.body.classList.toggle("puzzling", this.isActive);
    find("puzzle").hidden = !this.isActive;
  }

  /** @param {RemarkView[]} remarks */
  #start(remarks) {
    this.#remarks = remarks;
    state.onOpen();
    this.#present(0);
  }

  /** @param {number} index */
  #present(index) {
    this.#check.cancel();
    [this.#index, this.#answer] = [index, null];
    if (this.isActive) go({ ply: this.#remarks[index].number - 1 });
    else state.onChange();
  }
}
