// A game with a friend online.

/** @import { NewRoom, RoomView } from "../types.js" */
import { explainContest, showChoices } from "../board/contest.js";
import { hideBoard, showBoard } from "../board/display.js";
import { nameOf } from "../board/points.js";
import { configuration } from "../configuration.js";
import { find, onClick } from "../dom.js";
import { RefusalError } from "../engine/refusal.js";
import { say } from "../language.js";
import { announce, confirm, copyLink, describeError, dropQuestion, showMessage } from "../notices.js";
import { currentView } from "../play/session.js";
import { randomId } from "../random.js";
import { getPreference } from "../storage.js";
import { linkTo, parseLink } from "./link.js";
import { describeOffer, showClaims, showOffer } from "./offers.js";
import { friendOf, showPanel, statusOf } from "./panel.js";
import { showSeating } from "./seating.js";
import { Visit } from "./visit.js";

/** @type {Map<string, NewRoom>} The rooms that this page is about to make, by name. */
const newRooms = new Map();
/** @type {Visit | undefined} After a game, it stays connected while the user studies. */
let visit;
let isOpen = false;

onClick("go-online", makeRoom);
onClick("new-room", makeRoom);
onClick("close-no-server", () => find("no-server", HTMLDialogElement).close());
onClick("copy-room-link", () => copyLink("room-link"));
onClick("copy-seat-link", () => copyLink("seat-link"));
onClick("ask-undo", () => visit?.send({ ask: "undo" }));
onClick("ask-draw", () => visit?.send({ ask: "draw" }));
onClick("rematch", () => visit?.send({ ask: "rematch" }));
onClick("agree", () => visit?.view?.offer && visit.send({ agree: visit.view.offer.kind }));
onClick("decline", () => visit?.send("decline"));
onClick("resign", async () => (await confirm("confirmResign", "resign")) && visit?.send("resign"));
onClick("review-room", () => location.assign(`#review?${visit?.view?.position}`));
for (const id of ["back-to-room", "back-to-offer"])
  onClick(id, () => location.assign(`#room?${visit?.name}`));
onClick("claim-win", () => visit?.send({ claim: "win" }));
onClick("claim-no-result", () => visit?.send({ claim: "no-result" }));
onClick(
  "claim-seat",
  async () => (await confirm("confirmFreeSeat", "claim.seat")) && visit?.send({ claim: "seat" }),
);
onClick("sit", () => visit?.send({ sit: { key: visit.key ?? null } }));
onClick("only-watch", () => {
  if (visit) [visit.isWatching, visit.key] = [true, undefined];
  draw();
});

export const roomScreen = {
  draw,
  /** @param {string} query */
  open(query) {
    isOpen = true;
    const { name, key } = parseLink(query);
    if (!visit?.isConnected || visit.name !== name) {
      visit?.close();
      visit =
        name && configuration.server ? new Visit(name, newRooms.get(name) ?? null, onChange) : undefined;
    }
    if (visit) visit.key = key;
    draw();
  },
  close() {
    isOpen = false;
    if (!visit?.view?.isOver || !visit.view.you || !/^#(study|review)/.test(location.hash)) visit?.close();
    draw();
  },
};

function makeRoom() {
  if (!configuration.server) return find("no-server", HTMLDialogElement).showModal();
  const { size, rule, goesFirst, swap2, clock } = currentView().settings;
  const name = randomId();
  newRooms.set(name, { size, rule, swap2, clock, first: goesFirst ? "host" : "guest" });
  location.assign(`#room?${name}`);
}

/** @param {RoomView | undefined} before */
function onChange(before) {
  const now = visit?.view;
  if (now) newRooms.delete(visit?.name ?? "");
  if (before && now?.you && now !== before) announceChanges(before, now);
  // The analysis board would be a hint, so a player who is there during a game counts as away.
  if (!isOpen && now && !now.isOver) {
    visit?.close();
    showMessage(say("gameResumed"));
  }
  draw();
}

/**
 * @param {RoomView} before
 * @param {RoomView} now
 */
function announceChanges(before, now) {
  const isHere = friendOf(now)?.isHere;
  if (isHere !== friendOf(before)?.isHere) announce(say(isHere ? "friendIsHere" : "friendIsAway"));
  const isNew = (/** @type {"offer" | "declined"} */ key) =>
    JSON.stringify(now[key]) !== JSON.stringify(before[key]);
  if (now.offer && isNew("offer") && now.offer.by !== now.you) announce(describeOffer(now.offer, now.you));
  if (now.declined?.by === now.you && isNew("declined")) showMessage(say(`declined.${now.declined.kind}`));
  // An answer that was meant for one game must not reach the next.
  if (isOpen && (now.isOver !== before.isOver || (isHere && before.claims.length))) dropQuestion();
}

function draw() {
  const [view, lastRoom] = [visit?.view, getPreference("room")];
  Object.assign(find("last-room"), { hidden: !lastRoom || !configuration.server, href: `#room?${lastRoom}` });
  const isAway = Boolean(view?.you && !view.isOver);
  find("room-waits").hidden = isOpen || !(isAway || visit?.isConnected);
  find("away-warning").hidden = !isAway;
  find("no-room").hidden = !isOpen || Boolean(view);
  document.body.classList.toggle("inviting", isOpen && Boolean(view?.you && !friendOf(view)?.hasJoined));
  showOffer(isOpen || visit?.isConnected ? view : undefined, isOpen);
  showClaims(isOpen ? visit : undefined);
  if (!isOpen) return;
  if (!visit || !view) return drawObstacle();
  // The private link must not stay where it could be copied for a friend.
  if (!visit.key && location.href !== linkTo(visit.name))
    history.replaceState(null, "", `#room?${visit.name}`);
  drawBoard(visit, view);
  showSeating(visit, view);
  showPanel(visit, view);
}

function drawObstacle() {
  hideBoard();
  const obstacle = visit ? visit.obstacle : new RefusalError({ code: "no-such-room" });
  const reason = configuration.server ? obstacle && describeError(obstacle) : say("linkWithoutServer");
  const isDead = visit?.isDead ?? true;
  find("no-room-text").textContent = [reason, !isDead && say("connecting")].filter(Boolean).join(" ");
  find("new-room").hidden = !isDead || !configuration.server || obstacle?.code !== "no-such-room";
  find("play-instead").hidden = !reason;
}

/**
 * @param {Visit} visit
 * @param {RoomView} view
 */
function drawBoard(visit, view) {
  const [{ isConnected, move }, { board, contest, terms, you }] = [visit, view];
  const chosen = terms.swap2 && you ? say("swap2.youHave", { mark: you }) : "";
  const point = move && nameOf(move.point, board);
  showBoard({
    board,
    status: isConnected ? statusOf(view) : say("connecting"),
    isThinking: !isConnected,
    explanation: move?.isLost
      ? say(isConnected ? "moveNotSent" : "moveNotSentYet", { point: point ?? "" })
      : explainContest(view, { mayAct: view.mayPlay, chosen }),
    notes: new Map(
      move ? [[move.point, move.isLost ? { kind: "rejected", text: "!" } : { kind: "sent", text: "" }]] : [],
    ),
    mayPlay: isConnected && view.mayPlay && contest.stage.kind !== "choose",
    tapTwice: currentView().settings.tapTwice,
    onPick: (point) => visit.play(point),
  });
  showChoices(contest, view.mayPlay ? (choice) => visit.send(choice) : null);
}
