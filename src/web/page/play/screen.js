// A game against the computer, or a friend on this device.

/** @import { LevelView, Mark, PlayCommand, PlayView, Point, PositionQuery, SearchView } from "../types.js" */
import { describeTurn, explainContest, otherMark, showChoices } from "../board/contest.js";
import { showBoard } from "../board/display.js";
import { nameOf } from "../board/points.js";
import { showScore } from "../board/score.js";
import { enable, find, onClick } from "../dom.js";
import { pause, Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { confirm, showFailure, showToast } from "../notices.js";
import { findDecision, findMove } from "./computer.js";
import { currentView, isSending, listener, send } from "./session.js";
import { settingsForm } from "./settings.js";
import { stopwatch } from "./stopwatch.js";

/** A reply at the same instant as one's own move is easily missed. */
const MIN_REPLY_MILLISECONDS = 300;

const showSettings = settingsForm(submit);
let isOpen = false;
const [search, flagFall] = [new Task(), new Task()];
/** The JSON of the search that the session waits for. */
let searchKey = "null";
/** @type {{ position: PositionQuery, point: Point, standIn: LevelView["level"] | null } | null} */
let hint = null;
/** @type {{ settings: string, level: LevelView["level"] | null }} Who played the computer's last move in its place. */
let standIn = { settings: "", level: null };

onClick("undo", () => submit("undo"));
onClick("hint", () => submit("hint"));
onClick("new-game", () => submit("new-game"));
onClick("give-up", resign);
onClick("offer-draw", offerDraw);
onClick("review-game", () => location.assign(`#review?${currentView().position}`));
// Another tab may have changed the score.
addEventListener("storage", () => isOpen && !search.isRunning && send(null).catch(() => {}));
document.addEventListener("visibilitychange", syncClock);

listener.onChange = (view) => {
  if (hint?.position !== view.position) hint = null;
  if (standIn.settings !== opponentOf(view)) standIn = { settings: opponentOf(view), level: null };
  if (!isOpen) return;
  syncSearch(view);
  syncClock();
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
    syncClock();
  },
};

/** @param {PlayCommand | null} command */
function submit(command) {
  send(command).catch(showFailure);
}

/** @param {PlayView} view */
function opponentOf({ settings: { opponent, level, rule } }) {
  return `${opponent} ${level} ${rule}`;
}

async function resign() {
  const view = currentView();
  const values = { name: nameOfPlayer(view, view.contest.onTurn) };
  if (await confirm(view.computer ? "confirmResign" : "confirmResignOf", "resign", { values }))
    submit("resign");
}

async function offerDraw() {
  const view = currentView();
  if (view.computer) return submit("offer-draw");
  const [name, other] = [view.contest.onTurn, otherMark(view.contest.onTurn)].map((it) =>
    nameOfPlayer(view, it),
  );
  if (await confirm("drawOfferedBy", "agree", { no: "decline", values: { name, other } })) {
    submit({ decide: { draw: true } });
  }
}

/**
 * Under Swap2 two friends may change marks, so they need names that stay.
 * @param {PlayView} view
 * @param {Mark} mark
 */
function nameOfPlayer({ computer, players, settings }, mark) {
  if (computer) return say(mark === computer ? "computer" : "you");
  return settings.swap2 ? say("playerNumber", { number: players[mark].homeMark === "X" ? 1 : 2 }) : mark;
}

function draw() {
  const view = currentView();
  const { board, computer, contest, players, settings } = view;
  /** @type {Mark} */
  const left = computer ? otherMark(computer) : players.X.homeMark;
  const chosen = computer ? say("swap2.youHave", { mark: left }) : say("swap2.firstHas", { mark: left });
  showBoard({
    board,
    status: status(view),
    explanation: explainContest(view, { mayAct: view.mayPlay, chosen: settings.swap2 ? chosen : "" }),
    isThinking: search.isRunning,
    notes: new Map(hint ? [[hint.point, { kind: "suggested", text: "" }]] : []),
    mayPlay: view.mayPlay && contest.stage.kind !== "choose",
    tapTwice: settings.tapTwice,
    onPick: (point) => submit({ play: point }),
  });
  const scores = [left, otherMark(left)].map((mark) => {
    const name = nameOfPlayer(view, mark);
    return { name: name === mark ? "" : name, mark, wins: players[mark].wins };
  });
  showScore(scores, contest, () => stopwatch.elapsed);
  showChoices(contest, view.mayPlay ? submit : null);
  enable("undo", view.mayUndo);
  enable("hint", view.mayPlay && contest.stage.kind === "play");
  enable("offer-draw", view.mayOfferDraw && board.ply > 0);
  enable("give-up", board.ply > 0);
  for (const id of ["hint", "offer-draw", "give-up"]) find(id).hidden = contest.isOver;
  find("review-game").hidden = !contest.isOver;
  showSettings(view, standIn.level);
}

/** @param {PlayView} view */
function status(view) {
  const { board, computer, contest, mayPlay, settings } = view;
  if (hint) {
    const point = nameOf(hint.point, board);
    return hint.standIn
      ? say("hintOf", { point, level: say(`level.${hint.standIn}`) })
      : say("hintIs", { point });
  }
  if (mayPlay && search.isRunning) return say(view.search?.question ? "weighingDraw" : "seekingHint");
  if (computer && contest.winner) return say(contest.winner === computer ? "computerWins" : "youWin");
  if (computer && !contest.isOver && !mayPlay) return say(search.isRunning ? "thinking" : "searchFailed");
  const name = nameOfPlayer(view, contest.onTurn);
  if (contest.isOver || contest.stage.kind !== "play") return describeTurn(view, name);
  if (computer) return say("yourMove", { mark: board.toMove });
  return settings.swap2 ? say("moveOf", { name, mark: board.toMove }) : describeTurn(view, name);
}

/** A person's time runs only while they can see the board and move. */
function syncClock() {
  flagFall.cancel();
  if (!isOpen || document.hidden || isSending()) return stopwatch.run(false);
  const { contest, mayPlay } = currentView();
  const time = mayPlay && contest.runningClock ? contest.timeLeft?.[contest.runningClock] : undefined;
  stopwatch.run(time !== undefined);
  if (time === undefined) return;
  flagFall.run(async (signal) => {
    await pause(Math.max(time - stopwatch.elapsed, MIN_REPLY_MILLISECONDS));
    await send(null, { signal });
  });
}

/** @param {PlayView} view Starts the search that it asks for, and cancels any other. */
async function syncSearch(view) {
  const [wanted, key] = [view.search, JSON.stringify(view.search)];
  if (key === searchKey && search.isRunning) return;
  searchKey = key;
  if (!wanted) return search.cancel();
  await search.run(async (signal) => {
    const [answer] = await Promise.all([answerSearch(view, wanted, signal), pause(MIN_REPLY_MILLISECONDS)]);
    // A hint or an offer is on the person's own clock.
    await send(answer.command, { signal, searchTime: view.mayPlay ? 0 : answer.milliseconds });
    if (currentView().isDrawDeclined) showToast(say("computerDeclines"));
  });
  if (isOpen) draw();
}

/**
 * @param {PlayView} view
 * @param {SearchView} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<{ command: PlayCommand | null, milliseconds: number }>}
 */
async function answerSearch(view, wanted, signal) {
  const decided = wanted.question && (await findDecision(wanted, wanted.question, signal));
  if (decided) return { command: { decide: decided.decision }, milliseconds: decided.milliseconds };
  const { point, milliseconds, standIn: level } = await findMove(view, wanted, signal);
  if (view.mayPlay) hint = { position: view.position, point, standIn: level };
  else standIn.level = level;
  return { command: view.mayPlay ? null : { answer: point }, milliseconds };
}
