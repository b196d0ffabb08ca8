// The analysis board. The page's address always holds its position.

/** @import { Mark, Point, PositionQuery, StudyCommand, StudyRequest, StudyView } from "../types.js" */
/** @import { Note } from "../board/grid.js" */
import { numbering } from "../board/points.js";
import { showBoard, describeState } from "../board/display.js";
import { choose, enable, find, onChange, onClick } from "../dom.js";
import { ask } from "../engine/ask.js";
import { makeQueue } from "../engine/tasks.js";
import { ruleField, sizeField } from "../fields.js";
import { showError } from "../notices.js";
import { currentView } from "../play/session.js";
import { setPreference } from "../storage.js";
import { BestMoves } from "./best-moves.js";
import { connectFiles } from "./files.js";
import { drawMoves, SIGNS } from "./moves.js";
import { Reviewer } from "./review.js";
import { Solver } from "./solver.js";

const queue = makeQueue();
const bestMoves = new BestMoves(draw, (point) => submit({ play: point }));
const reviewer = new Reviewer(draw, submit);
const solver = new Solver(draw, (request) => update(() => request));
const showRule = ruleField("study-rule", (rule) => submit({ rule }));
const showSize = sizeField("study-size", (size) => submit({ size }));
/** @type {StudyView | undefined} */
let view;
let isOpen = false;
/** @type {"play" | "erase" | Mark} What a tap on the board does. */
let tool = "play";

/** @type {Record<string, (ply: number, plies: number) => number>} By button: the ply that it leads to. */
const STEPS = {
  "to-start": () => 0,
  back: (ply) => Math.max(ply - 1, 0),
  forward: (ply, plies) => Math.min(ply + 1, plies),
  "to-end": (_, plies) => plies,
};

for (const id of Object.keys(STEPS)) onClick(id, () => step(id));
onClick("return", () => submit("return-to-game"));
onClick("clear", () => submit("clear"));
onClick("start-review", () => reviewer.start());
onClick("cancel-review", () => {
  reviewer.search.cancel();
  draw();
});
onClick("solve", () => {
  if (solver.search.isRunning) solver.search.cancel();
  else if (view) solver.start(view);
  draw();
});
onChange("analysing", draw);
onChange("defences", draw);
find("rows-from-bottom", HTMLInputElement).checked = numbering.rows === "bottom";
onChange("rows-from-bottom", (_, { checked }) => {
  numbering.rows = checked ? "bottom" : "top";
  setPreference("rows", numbering.rows);
  draw();
});
onChange("mover", (/** @type {Mark} */ mark) => submit({ "give-move": mark }));
onChange("tool", selectTool);
find("set-up").addEventListener("toggle", () => selectTool("play"));
connectFiles(
  () => view,
  (position) => location.assign(`#study?${position}`),
);
addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  const isInField = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (isOpen && id && !isInField && !event.defaultPrevented && !event.altKey && !event.metaKey) step(id);
});

export const studyScreen = {
  draw,
  /**
   * @param {PositionQuery} position If it is empty, the game being played is shown.
   * @param {string} route
   */
  async open(position, route) {
    isOpen = true;
    const isShown = position !== "" && (await update(() => ({ position })));
    if (!isShown) await update(() => ({ position: currentView().position }));
    else if (isOpen && route === "review") reviewer.start();
  },
  close() {
    isOpen = false;
    bestMoves.follow(null);
    reviewer.search.cancel();
    solver.search.cancel();
  },
};

/**
 * @param {() => StudyRequest} request Called once the earlier requests are answered.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
function update(request) {
  return queue(async () => {
    const [before, fields] = [view, request()];
    try {
      view = await ask("study", fields);
      reviewer.follow(view.game);
      solver.follow(view);
      // A new history entry lets the Back button return to a game that was cleared or set up anew.
      const isReplaced = fields.command && before && view.gamePlies < before.gamePlies;
      const hash = `#study?${view.position}`;
      if (isOpen && hash !== location.hash)
        history[isReplaced ? "pushState" : "replaceState"](null, "", hash);
      return true;
    } catch (error) {
      showError(error);
      return false;
    } finally {
      draw();
    }
  });
}

/** @param {StudyCommand} command */
function submit(command) {
  update(() => ({ position: view?.position ?? "", command }));
}

/** @param {string} id */
function step(id) {
  update(() => ({
    position: view?.position ?? "",
    command: { "go-to": STEPS[id](view?.board.ply ?? 0, view?.moves.length ?? 0) },
  }));
}

/** @param {typeof tool} name */
function selectTool(name) {
  tool = name;
  choose("tool", tool);
  draw();
}

/** @param {Point} point */
function pick(point) {
  submit(tool === "play" ? { play: point } : { put: { point, mark: tool === "erase" ? null : tool } });
}

function draw() {
  if (!isOpen || !view) return;
  const { board, moves, names } = view;
  const isBusy = reviewer.search.isRunning || solver.search.isRunning;
  const isAnalysing = find("analysing", HTMLInputElement).checked && !board.isOver && !isBusy;
  bestMoves.follow(
    isAnalysing && tool === "play" ? view.shown : null,
    find("defences", HTMLInputElement).checked,
  );
  showBoard({
    board,
    status: describeState(board),
    notes: new Map([...bestMoves.notes(), ...variationNotes(view)]),
    mayPlay: !board.isOver,
    tapTwice: tool === "play" && currentView().settings.tapTwice,
    onPick: pick,
  });
  for (const [id, target] of Object.entries(STEPS)) enable(id, target(board.ply, moves.length) !== board.ply);
  find("return").hidden = view.branchPly === null;
  const named = Object.entries(names).filter(([, name]) => name);
  find("names").textContent = named.map(([mark, name]) => `${mark}: ${name}`).join(" · ");
  find("study-link", HTMLInputElement).value = location.href;
  reviewer.draw(view);
  bestMoves.draw(board);
  solver.draw();
  drawMoves(view, reviewer.remarks, (ply) => submit({ "go-to": ply }));
  choose("mover", board.toMove);
  showRule(board.rule);
  showSize(board);
}

/**
 * Numbers the variation's moves, and marks the faulty move that it replaces.
 * @param {StudyView} view
 * @returns {[Point, Note][]}
 */
function variationNotes({ moves, branchPly, board }) {
  if (branchPly === null || board.ply < branchPly) return [];
  const remark = reviewer.remarks.find(({ number }) => number === branchPly + 1);
  /** @type {[Point, Note][]} */
  const notes = remark ? [[remark.played.point, { kind: "rejected", text: SIGNS[remark.judgement] }]] : [];
  const tried = moves.slice(branchPly, board.ply);
  return notes.concat(tried.map(({ point }, index) => [point, { kind: "tried", text: String(index + 1) }]));
}
