// A game with a friend online.

/** @import { NewRoom, RoomView } from "../types.js" */
import { hideBoard, showBoard } from "../board/display.js";
import { configuration } from "../configuration.js";
import { find, onClick } from "../dom.js";
import { isRefusal, RefusalError } from "../engine/refusal.js";
import { say } from "../language.js";
import { keepGame } from "../library/games.js";
import { announce, confirm, copyLink, showError, showToast } from "../notices.js";
import { currentView } from "../play/session.js";
import { randomId } from "../random.js";
import { getPreference, setPreference } from "../storage.js";
import { Connection } from "./connection.js";
import { friendOf, showPanel, statusOf } from "./panel.js";

const RANDOM_ID = /^[0-9a-f]{32}$/i;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @type {Map<string, NewRoom>} The rooms that this page is about to make, by name. */
const newRooms = new Map();
/** @type {Connection | undefined} */
let connection;
/** @type {RoomView | undefined} */
let view;
let isConnected = false;

onClick("go-online", makeRoom);
onClick("copy-room-link", () => copyLink("room-link"));
onClick("ask-undo", () => connection?.send({ ask: "undo" }));
onClick("rematch", () => connection?.send({ ask: "rematch" }));
onClick("agree", () => view?.offer && connection?.send({ agree: view.offer.kind }));
onClick("decline", () => connection?.send("decline"));
onClick("resign", async () => (await confirm("confirmResign", "resign")) && connection?.send("resign"));
onClick("review-room", () => location.assign(`#review?${view?.position}`));
showLastRoom();

export const roomScreen = {
  draw,
  /** @param {string} name */
  open(name) {
    if (!configuration.server) {
      find("no-server").hidden = false;
      return location.replace("#play");
    }
    if (!RANDOM_ID.test(name)) return leave(name, new RefusalError({ code: "no-such-room" }));
    find("room-link", HTMLInputElement).value = new URL(`#room?${name}`, location.href.split(/[?#]/)[0]).href;
    find("local-link").hidden = !LOOPBACK.test(location.hostname);
    const address = new URL(`${configuration.server}rooms/${name}`, location.href);
    /** @type {RefusalError | undefined} */
    let lastRefusal;
    connection = new Connection(
      address,
      { join: { secret: secret(), terms: newRooms.get(name) ?? null } },
      {
        onView: (next) => show(name, next),
        onRefusal(refusal) {
          lastRefusal = refusal;
          if (isRefusal(refusal, "no-such-room", "too-many-rooms")) leave(name, refusal);
          else showError(refusal);
        },
        onLost() {
          isConnected = false;
          if (!view && !lastRefusal) showToast(say("refusal.unreachable"));
          draw();
        },
      },
    );
    draw();
  },
  close() {
    connection?.close();
    connection = view = undefined;
    isConnected = false;
    find("connecting").hidden = true;
  },
};

function makeRoom() {
  find("no-server").hidden = Boolean(configuration.server);
  if (!configuration.server) return;
  const { size, rule, goesFirst } = currentView().settings;
  const name = randomId();
  newRooms.set(name, { size, rule, first: goesFirst ? "host" : "guest" });
  location.assign(`#room?${name}`);
}

/**
 * @param {string} name A room that does not exist.
 * @param {RefusalError} refusal
 */
function leave(name, refusal) {
  if (getPreference("room") === name) setPreference("room", null);
  showLastRoom();
  showError(refusal);
  location.replace("#play");
}

/**
 * @param {string} name
 * @param {RoomView} next
 */
function show(name, next) {
  if (view) announceChanges(view, next);
  else if (next.you) setPreference("room", name);
  if (next.you && next.isOver && next.position !== view?.position) keepGame(next.position);
  newRooms.delete(name);
  view = next;
  isConnected = true;
  showLastRoom();
  draw();
}

/**
 * @param {RoomView} before
 * @param {RoomView} now
 */
function announceChanges(before, now) {
  if (!now.you) return;
  const isHere = friendOf(now)?.isHere;
  if (isHere !== friendOf(before)?.isHere) announce(say(isHere ? "friendIsHere" : "friendIsAway"));
  if (now.offer && !before.offer && now.offer.by !== now.you) announce(say(`offer.${now.offer.kind}`));
  const isUnchanged = now.position === before.position && now.isOver === before.isOver;
  if (before.offer?.by === now.you && !now.offer && isUnchanged) showToast(say("declined"));
}

function draw() {
  find("connecting").hidden = Boolean(view);
  if (!view) return hideBoard();
  const { board, resigned } = view;
  showBoard({
    board,
    status: isConnected ? statusOf(view) : say("connecting"),
    isThinking: !isConnected,
    explanation: resigned ? say("resigned", { mark: resigned }) : undefined,
    mayPlay: isConnected && view.mayPlay,
    tapTwice: currentView().settings.tapTwice,
    onPick: (point) => connection?.send({ play: { point, ply: board.ply } }),
  });
  showPanel(view);
}

function showLastRoom() {
  const [name, link] = [getPreference("room"), find("last-room", HTMLAnchorElement)];
  link.hidden = !name || !configuration.server;
  link.href = `#room?${name}`;
}

/** The secret by which a server knows this browser's seats. */
function secret() {
  if (!RANDOM_ID.test(getPreference("secret") ?? "")) setPreference("secret", randomId());
  return getPreference("secret") ?? "";
}
