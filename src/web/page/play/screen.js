// A game against the computer, or a friend on this device.

/** @import { LevelView, PlayCommand, PlayView, Point, PositionQuery, SearchView } from "../types.js" */
import { nameOf } from "../board/points.js";
import { showScore, showBoard, describeState } from "../board/display.js";
import { enable, find, onClick } from "../dom.js";
import { ask } from "../engine/ask.js";
import { isRefusal } from "../engine/refusal.js";
import { pause, Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { showError, showBanner } from "../notices.js";
import { currentView, listener, send } from "./session.js";
import { settingsForm } from "./settings.js";

/** A reply at the same instant as one's own move is easily missed. */
const MIN_REPLY_MILLISECONDS = 300;

const showSettings = settingsForm(submit);
let isOpen = false;
const search = new Task();
/** The JSON of the search that the session waits for. */
let searchKey = "null";
/** @type {{ position: PositionQuery, point: Point } | null} */
let hint = null;

onClick("undo", () => submit("undo"));
onClick("hint", () => submit("hint"));
onClick("new-game", () => submit("new-game"));
onClick("review-game", () => location.assign(`#review?${currentView().position}`));
// Another tab may have changed the score.
addEventListener("storage", () => isOpen && !search.isRunning && submit(null));

listener.onChange = (view) => {
  if (hint?.position !== view.position) hint = null;
  if (!isOpen) return;
  syncSearch(view);
  draw();
};

export const playScreen = {
  draw,
  open() {
    isOpen = true;
    listener.onChange(currentView());
  },
  close() {
    isOpen = false;
    search.cancel();
    searchKey = "null";
  },
};

/** @param {PlayCommand | null} command */
function submit(command) {
  send(command).catch((error) => {
    showError(error);
    if (isOpen) draw();
  });
}

function draw() {
  const view = currentView();
  const { board, computer, score } = view;
  showBoard({
    board,
    status: status(view),
    isThinking: search.isRunning,
    notes: new Map(hint ? [[hint.point, { kind: "suggested", text: "" }]] : []),
    mayPlay: view.mayPlay,
    tapTwice: view.settings.tapTwice,
    onPick: (point) => submit({ play: point }),
  });
  showScore(
    computer
      ? [
          { name: say("you"), mark: computer === "X" ? "O" : "X", wins: score.wins },
          { name: say("computer"), mark: computer, wins: score.losses },
        ]
      : [
          { name: "", mark: "X", wins: score.X },
          { name: "", mark: "O", wins: score.O },
        ],
  );
  enable("undo", view.mayUndo);
  enable("hint", view.mayPlay);
  find("hint").hidden = board.isOver;
  find("review-game").hidden = !board.isOver;
  showSettings(view);
}

/** @param {PlayView} view */
function status({ board, computer, mayPlay }) {
  if (hint) return say("hintIs", { point: nameOf(hint.point, board) });
  if (mayPlay && search.isRunning) return say("seekingHint");
  if (computer && board.winner) return say(board.winner === computer ? "computerWins" : "youWin");
  if (computer && !board.isOver) return mayPlay ? say("yourMove", { mark: board.toMove }) : say("thinking");
  return describeState(board);
}

/** @param {PlayView} view Starts the search that it asks for, and cancels any other. */
function syncSearch(view) {
  const [wanted, key] = [view.search, JSON.stringify(view.search)];
  if (key === searchKey) return;
  searchKey = key;
  if (!wanted) return search.cancel();
  search.run(async (signal) => {
    const [{ point }] = await Promise.all([think(wanted, signal), pause(MIN_REPLY_MILLISECONDS)]);
    if (view.mayPlay && !signal.aborted) hint = { position: view.position, point };
    await send(view.mayPlay ? null : { answer: point }, signal);
  });
}

/**
 * @param {SearchView} request
 * @param {AbortSignal} signal
 */
async function think(request, signal) {
  try {
    return await ask("think", request, { signal });
  } catch (error) {
    if (!isRefusal(error, "no-network")) throw error;
    const level = request.level === "master" ? "expert" : nearestLevel(currentView());
    showBanner(request.level === "master" ? "expertInstead" : "nearestInstead");
    return ask("think", { ...request, level }, { signal });
  }
}

/** @param {PlayView} view @returns The level without a network that is nearest to the chosen rating. */
function nearestLevel({ levels, settings }) {
  /** @param {LevelView} named */
  const distance = ({ elo }) => Math.abs((elo ?? Infinity) - settings.rating);
  return levels.reduce((nearest, next) => (distance(next) < distance(nearest) ? next : nearest)).level;
}
