// The status, the players, the links and the buttons of an online game.

/** @import { RoomView } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { describeTurn } from "../board/contest.js";
import { showScore } from "../board/score.js";
import { enable, find, make } from "../dom.js";
import { say } from "../language.js";
import { linkTo, reachOfLinks } from "./link.js";
import { describeTerms } from "./seating.js";

/** @param {RoomView} view */
export function friendOf({ players, you }) {
  return you ? players.find(({ mark }) => mark !== you) : undefined;
}

/** @param {RoomView} view */
export function statusOf(view) {
  const friend = friendOf(view);
  const isOpening = view.contest.stage.kind !== "play" && !view.isOver;
  if (!friend) return say("watching", { standing: isOpening ? say("swap2") : describeTurn(view, "") });
  if (!friend.hasJoined) return say("awaitingFriend");
  return friend.isHere || view.isOver
    ? standing(view)
    : say(view.mayPlay ? "awayAnd" : "friendAway", { standing: standing(view) });
}

/** @param {RoomView} view */
function standing(view) {
  const { you, winner, isOver, mayPlay, board, contest } = view;
  if (winner) return say(winner === you ? "youWin" : "friendWins");
  const step = contest.stage.kind;
  if (isOver || (mayPlay && step !== "play")) return describeTurn(view, say("you"));
  if (step !== "play") return say(step === "place" ? "swap2.friendPlaces" : "swap2.friendChooses");
  return say(mayPlay ? "yourMove" : "friendsMove", { mark: board.toMove });
}

/**
 * @param {Visit} visit
 * @param {RoomView} view
 */
export function showPanel(visit, view) {
  const { you, offer, isOver } = view;
  const players = view.players
    .map((player) => ({ ...player, name: say(you ? (player.mark === you ? "you" : "friend") : "player") }))
    .sort((first, second) => Number(second.mark === you) - Number(first.mark === you));
  showScore(players, view.contest, () => Math.max(0, visit.age - view.clocksIn));
  const rows = players.map(({ name, mark, hasJoined, isHere }) => {
    const presence = say(isHere ? "here" : hasJoined ? "away" : "notJoined");
    const state = make("span", { class: isHere ? "here" : "" }, `${isHere ? "●" : "○"} ${presence}`);
    return make("li", {}, make("strong", { class: mark }, mark), name, state);
  });
  if (view.watchers) rows.push(make("li", {}, say("watchers"), make("span", {}, String(view.watchers))));
  find("players").replaceChildren(...rows);
  find("terms").textContent = describeTerms(view.terms);
  showLinks(visit.name, view);

  find("ask-undo").hidden = !you;
  find("ask-draw").hidden = find("resign").hidden = !you || isOver;
  find("rematch").hidden = !you || !isOver;
  find("review-room").hidden = !isOver;
  // Asking for what the friend has asked for agrees to it.
  const asked = offer?.by !== you && offer?.kind;
  enable("ask-undo", view.mayUndo);
  enable("ask-draw", view.mayOfferDraw || asked === "draw");
  enable("rematch", view.mayRematch || asked === "rematch");
  enable("resign", view.mayResign);
}

/**
 * @param {string} name
 * @param {RoomView} view
 */
function showLinks(name, { players, key }) {
  const [reach, isFull] = [reachOfLinks(), players.every(({ hasJoined }) => hasJoined)];
  find("invitation").textContent = say(isFull ? "inviteWatchers" : "invite");
  for (const [id, link] of [
    ["room-link", linkTo(name)],
    ["seat-link", key ? linkTo(name, key) : ""],
  ]) {
    // Setting the value would drop the selection of someone who is copying it.
    if (find(id, HTMLInputElement).value !== link) find(id, HTMLInputElement).value = link;
  }
  find("other-device").hidden = !key;
  find("local-link").hidden = reach === "anywhere";
  find("same-network").hidden = reach !== "computer";
  if (reach !== "anywhere") find("reach").textContent = say(`reach.${reach}`);
}
