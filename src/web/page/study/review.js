// Makes the review of the game on the analysis board, and lists its remarks.

/** @import { BoardView, PositionQuery, RemarkView, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, onClick, rebuild } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { announce } from "../notices.js";
import { describeChance } from "./chance.js";
import { edit, state, submit } from "./state.js";

export class Reviewer {
  /** @type {PositionQuery | null} */
  #game = null;
  search = new Task();

  constructor() {
    onClick("start-review", () => this.start());
    onClick("deepen-review", () => this.start(state.view?.review?.deeperNodes ?? undefined));
    onClick("cancel-review", () => {
      this.search.cancel();
      state.onChange();
    });
  }

  /** @param {number} [nodes] For each move. */
  async start(nodes) {
    const position = this.#game;
    if (!position || this.search.isRunning) return;
    const bar = find("review-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    await this.search.run(async (signal) => {
      state.onChange();
      const onProgress = (/** @type {number} */ done) => (bar.value = done);
      const { sgf } = await ask("review", { position, nodes }, { signal, onProgress });
      if (await edit({ review: { sgf, ...numbering } })) announce(say("reviewed"));
    });
    state.onChange();
  }

  /** @param {StudyView} view A search lasts for as long as its game is the main line. */
  follow({ game }) {
    if (game !== this.#game) this.search.cancel();
    this.#game = game;
  }

  /** @param {StudyView} view */
  draw({ board, gamePlies, review }) {
    const isRunning = this.search.isRunning;
    find("review").hidden = gamePlies === 0;
    find("start-review").hidden = isRunning || review !== null;
    find("deepen-review").hidden = isRunning || !review?.deeperNodes;
    find("reviewing").hidden = !isRunning;
    find("save-review").hidden = !review;
    const nodes = review?.nodes?.toLocaleString(document.documentElement.lang);
    find("review-nodes").textContent = nodes ? say("reviewNodes", { nodes }) : "";
    // Their nodes are left out, since those change as lines are added, and a button would lose the focus.
    const remarks = review?.remarks.map((remark) => ({ ...remark, node: 0 }));
    rebuild("remarks", [remarks, numbering, board.height], () => {
      if (remarks?.length === 0) return [make("li", {}, say("noRemarks"))];
      return (remarks ?? []).map((remark) => make("li", {}, ...buttons(remark, board)));
    });
  }
}

/**
 * @param {number} number That of the faulty move.
 * @param {boolean} isRefutation
 */
export function showRemark(number, isRefutation) {
  find("status").scrollIntoView({ block: "nearest" });
  return submit({ edit: { remark: { number, isRefutation } } }, number - 1);
}

/**
 * @param {RemarkView} remark
 * @param {BoardView} board
 */
export function describeFault({ number, played, judgement, after }, board) {
  const move = `${number}. ${played.mark} ${nameOf(played.point, board)}`;
  return say(`remark.${judgement}`, { move, chance: describeChance(after) });
}

/**
 * @param {RemarkView} remark
 * @param {BoardView} board
 */
function buttons(remark, board) {
  const { number, played, line, judgement, before } = remark;
  const best = line[0].point;
  const advice = best === played.point ? "noBetter" : judgement === "allowed-win" ? "tougher" : "better";
  const better = say(advice, { point: nameOf(best, board), chance: describeChance(before) });
  const words = [
    make("b", { class: played.mark }, describeFault(remark, board)),
    " ",
    make("small", {}, better),
  ];
  return [
    makeButton(() => showRemark(number, false), ...words),
    makeButton(() => showRemark(number, true), say("why")),
  ];
}
