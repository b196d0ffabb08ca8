// The analysis board. The page's address always holds a link to its position.

/** @import { EvaluationView, Mark, Point, PositionQuery, StudyView, Way } from "../types.js" */
/** @import { Note } from "../board/grid.js" */
import { describeState, hideBoard, showBoard } from "../board/display.js";
import { numbering } from "../board/points.js";
import { configuration } from "../configuration.js";
import { choose, enable, find, onChange, onClick } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Task } from "../engine/tasks.js";
import { ruleField, sizeField } from "../fields.js";
import { say, sayCause } from "../language.js";
import { idOfGame } from "../library/games.js";
import { drawLibrary } from "../library/panel.js";
import { describeError } from "../notices.js";
import { currentView, takeHasPlayed } from "../play/session.js";
import { setPreference } from "../storage.js";
import { BestMoves } from "./best-moves.js";
import { drawCollection } from "./collection.js";
import { drawEditing } from "./editing.js";
import { drawExplorer } from "./explorer.js";
import { describeResult, drawFacts } from "./facts.js";
import { proposeRule } from "./files.js";
import { drawGraph } from "./graph.js";
import { connectKeys } from "./keys.js";
import { drawMoves } from "./moves.js";
import { Puzzles } from "./puzzles.js";
import { Reviewer } from "./review.js";
import { Solver } from "./solver.js";
import { edit, go, openStudy, resume, returnTo, state, submit } from "./state.js";

/** @type {Record<string, Way>} By button. */
const WAYS = { "to-start": "start", back: "back", forward: "forward", "to-end": "end", return: "game" };

const bestMoves = new BestMoves(draw, (point) => edit({ play: point }));
const reviewer = new Reviewer();
const puzzles = new Puzzles();
const solver = new Solver(draw, showLine);
const showRule = ruleField("study-rule", (rule) => edit({ rule }));
const showSize = sizeField("study-size", (size) => edit({ size }));
const reaching = new Task();
let isOpen = false;
let addressTimer = 0;
/** @type {"play" | "erase" | "label" | Mark} What a tap on the board does. */
let tool = "play";

state.onChange = draw;
state.onOpen = () => {
  selectTool("play");
  scrollTo(0, 0);
};
for (const [id, way] of Object.entries(WAYS)) onClick(id, () => go(way));
onClick("clear", () => {
  if (state.view) openStudy({ position: state.view.empty });
});
onClick("solve", () => {
  if (solver.search.isRunning) solver.search.cancel();
  else if (state.view) solver.start(state.view);
  // The set-up is done, so the next tap is a move.
  selectTool("play");
});
onChange("analysing", draw);
onChange("defences", () => selectTool("play"));
find("rows-from-bottom", HTMLInputElement).checked = numbering.rows === "bottom";
onChange("rows-from-bottom", (_, { checked }) => {
  numbering.rows = checked ? "bottom" : "top";
  setPreference("rows", numbering.rows);
  draw();
});
onChange("mover", (/** @type {Mark} */ mark) => edit({ "give-move": mark }));
onChange("tool", selectTool);
find("set-up").addEventListener("toggle", () => selectTool("play"));
connectKeys(() => isOpen && !puzzles.isActive);

export const studyScreen = {
  draw,
  /**
   * @param {PositionQuery} link Without one, the screen shows this tab's study, or the game being
   *   played if the user has moved there since.
   * @param {string} route
   */
  async open(link, route) {
    isOpen = true;
    const [{ position, board, settings }, hasPlayed] = [currentView(), takeHasPlayed()];
    /** @type {string | undefined} The study that this step of the browser's history showed. */
    const visited = history.state?.study;
    proposeRule(settings.rule);
    if (!state.view && !(await reachEngine(position))) return;
    /** @type {(link: PositionQuery, isFinished: boolean) => Promise<boolean>} */
    const show = (link, isFinished) => openStudy({ position: link }, isFinished ? idOfGame(link) : undefined);
    // Whatever is to be shown, the tab's study comes first, so that Undo can return to it.
    const isResumed =
      (await resume(route === "review" || (!link && hasPlayed) ? "none" : link)) &&
      (!visited || visited === state.study?.id);
    const isShown =
      isResumed || (await returnTo(visited)) || (link !== "" && (await show(link, route === "review")));
    if (!isShown && !(link && state.view)) await show(position, board.isOver);
    draw();
    if (isOpen && isShown && route === "review" && !state.view?.review) reviewer.start();
  },
  close() {
    isOpen = false;
    reaching.cancel();
    find("start-error").replaceChildren();
    bestMoves.follow(null);
    reviewer.search.cancel();
    solver.search.cancel();
    puzzles.stop();
  },
};

/**
 * On the static site, study has a download of its own. No other screen's board may take taps meanwhile.
 * @param {PositionQuery} position
 */
async function reachEngine(position) {
  let isReached = false;
  hideBoard();
  await reaching.run(
    async (signal) => (isReached = Boolean(await ask("study", { position }, { signal }))),
    (error) => find("start-error").replaceChildren(describeError(error)),
  );
  if (isReached) find("start-error").replaceChildren();
  return isReached;
}

/** @param {typeof tool} name */
function selectTool(name) {
  tool = name;
  choose("tool", tool);
  draw();
}

/** @param {Point} point */
function pick(point) {
  if (puzzles.isActive) puzzles.attempt(point);
  else if (tool === "play") edit({ play: point });
  else if (tool === "label") edit({ label: point });
  else edit({ put: { point, mark: tool === "erase" ? null : tool } });
}

/**
 * @param {number} ply After how many of the moves on the board it begins.
 * @param {{ point: Point }[]} line
 */
function showLine(ply, line) {
  submit({ edit: { line: { ply, moves: line.map(({ point }) => point) } } }, ply);
  selectTool("play");
  find("status").scrollIntoView({ block: "nearest" });
}

function draw() {
  const view = state.view;
  if (!isOpen || !view) return;
  const { board } = view;
  showAddress(`#study?${view.link}`);
  reviewer.follow(view);
  solver.follow(view);
  puzzles.draw(view);
  drawBoard(view);
  for (const id of ["to-start", "back"]) enable(id, view.node !== 0);
  for (const id of ["forward", "to-end"]) enable(id, view.hasNext);
  find("return").hidden = view.branchPly === null;
  find("study-link", HTMLInputElement).value = new URL(`#study?${view.link}`, location.href).href;
  drawFacts(view, (/** @type {EvaluationView} */ { ply, line }) => showLine(ply, line));
  drawGraph(view, (ply) => go({ ply }));
  reviewer.draw(view);
  bestMoves.draw(board);
  solver.draw();
  drawMoves(view);
  drawEditing(view);
  drawExplorer(view);
  drawCollection();
  drawLibrary();
  choose("mover", board.toMove);
  showRule(board.rule);
  showSize(board);
}

/** @param {string} hash */
function showAddress(hash) {
  clearTimeout(addressTimer);
  try {
    const study = state.study?.id;
    if (hash !== location.hash || study !== history.state?.study) history.replaceState({ study }, "", hash);
  } catch {
    // Safari refuses more than a few changes a second, as when an arrow key is held.
    addressTimer = setTimeout(draw, 1000);
  }
}

/** @param {StudyView} view */
function drawBoard(view) {
  const { board, problem, facts } = view;
  const [analysing, defences] = ["analysing", "defences"].map((id) => find(id, HTMLInputElement).checked);
  const isBusy = reviewer.search.isRunning || solver.search.isRunning || puzzles.isActive;
  const maySearch = !isBusy && !board.isOver && !problem && tool === "play" && !configuration.watchesMatch;
  bestMoves.follow(maySearch && (analysing || defences) ? view.shown : null, defences);
  const hasEnded = !board.isOver && facts.result && view.branchPly === null && !view.hasNext;
  const standing = hasEnded ? describeResult(facts) : describeState(board);
  /** @type {[Point, Note][]} */
  const symbols = view.symbols.map(([point, text]) => [point, { kind: "labelled", text }]);
  showBoard({
    board,
    status: puzzles.isActive ? puzzles.status(board) : standing,
    explanation: problem ? say("illegalLine", { cause: sayCause(problem) }) : undefined,
    notes: new Map(puzzles.isOpen ? puzzles.notes() : [...bestMoves.notes(), ...lineNotes(view), ...symbols]),
    mayPlay: !board.isOver && (!puzzles.isActive || puzzles.isOpen),
    tapTwice: tool === "play" && currentView().settings.tapTwice,
    onPick: pick,
  });
}

/**
 * Numbers the moves of a line, and marks the faulty move that it replaces.
 * @param {StudyView} view
 * @returns {[Point, Note][]}
 */
function lineNotes({ moves, branchPly, review }) {
  const start = state.lineStart ?? branchPly;
  if (start === null) return [];
  const remark = start <= (branchPly ?? start) && review?.remarks.find(({ number }) => number === start + 1);
  /** @type {[Point, Note][]} */
  const notes = remark ? [[remark.played.point, { kind: "rejected", text: remark.glyph }]] : [];
  return notes.concat(
    moves.slice(start).map((point, index) => [point, { kind: "tried", text: `${index + 1}` }]),
  );
}
