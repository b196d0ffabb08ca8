// A game against the computer, or a friend on this device.

/** @import { Command, Level, PlayView, Point, Position } from "../types.js" */
import { nameOf } from "../board/points.js";
import { showScore, showTable, standing } from "../board/table.js";
import { enable, find, onClick } from "../dom.js";
import { ask, pause, persist } from "../engine/ask.js";
import { isRefusal } from "../engine/refusal.js";
import { say } from "../language.js";
import { report, showBanner } from "../notices.js";
import { currentView, listener, send } from "./session.js";
import { settingsForm } from "./settings.js";

/** A reply at the same instant as one's own move is easily missed. */
const SHORTEST_REPLY_MILLISECONDS = 300;

const showSettings = settingsForm(act);
let isOpen = false;
/** @type {{ key: string, controller: AbortController } | null} */
let search = null;
/** @type {{ position: Position, point: Point } | null} */
let hint = null;

onClick("undo", () => act("undo"));
onClick("hint", () => act("hint"));
onClick("new-game", () => act("new-game"));
onClick("review-game", () => location.assign(`#review?${currentView().position}`));
// Another tab may have changed the score.
addEventListener("storage", () => isOpen && !search && act(null));

listener.onChange = (view) => {
  if (hint?.position !== view.position) hint = null;
  if (!isOpen) return;
  keepSearchInStep(view);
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
    search?.controller.abort();
    search = null;
  },
};

/** @param {Command | null} command */
function act(command) {
  send(command).catch((error) => {
    report(error);
    if (isOpen) draw();
  });
}

function draw() {
  const view = currentView();
  const { board, computer, score } = view;
  showTable({
    board,
    status: status(view),
    isThinking: search !== null,
    notes: new Map(hint ? [[hint.point, { kind: "suggested", text: "" }]] : []),
    mayPlay: view.mayPlay,
    tapTwice: view.settings.tapTwice,
    onPick: (point) => act({ play: point }),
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
  if (mayPlay && search) return say("seekingHint");
  if (computer && board.winner) return say(board.winner === computer ? "computerWins" : "youWin");
  if (computer && !board.isOver) return mayPlay ? say("yourMove", { mark: board.toMove }) : say("thinking");
  return standing(board);
}

/** @param {PlayView} view */
function keepSearchInStep(view) {
  const [wanted, key] = [view.search, JSON.stringify(view.search)];
  if (key === search?.key) return;
  search?.controller.abort();
  search = null;
  if (!wanted) return;
  const controller = new AbortController();
  const { signal } = controller;
  search = { key, controller };
  const work = async () => {
    const [{ point }] = await Promise.all([think(wanted, signal), pause(SHORTEST_REPLY_MILLISECONDS)]);
    if (view.mayPlay && !signal.aborted) hint = { position: view.position, point };
    await send(view.mayPlay ? null : { answer: point }, signal);
  };
  persist(work, signal, report);
}

/**
 * @param {{ position: Position, level: Level }} request
 * @param {AbortSignal} signal
 */
async function think(request, signal) {
  try {
    return await ask("think", request, { signal });
  } catch (error) {
    if (!isRefusal(error, "no-network")) throw error;
    showBanner("expertInstead");
    return ask("think", { ...request, level: "expert" }, { signal });
  }
}
