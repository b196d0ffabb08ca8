// The status, the players and the buttons of an online game.

/** @import { RoomView } from "../types.js" */
import { showScore, describeState } from "../board/display.js";
import { enable, find, make } from "../dom.js";
import { say } from "../language.js";

/** @param {RoomView} view */
export function friendOf({ players, you }) {
  return you ? players.find(({ mark }) => mark !== you) : undefined;
}

/** @param {RoomView} view */
export function statusOf(view) {
  const { you, winner, isOver, board } = view;
  const neutral = describeState({ isOver, winner, toMove: board.toMove });
  if (!you) return say("watching", { standing: neutral });
  if (winner) return say(winner === you ? "youWin" : "friendWins");
  if (isOver) return neutral;
  if (!friendOf(view)?.hasJoined) return say("awaitingFriend");
  return say(view.mayPlay ? "yourMove" : "friendsMove", { mark: board.toMove });
}

/** @param {RoomView} view */
export function showPanel(view) {
  const { you, offer, isOver } = view;
  const players = view.players
    .map((player) => ({ ...player, name: say(you ? (player.mark === you ? "you" : "friend") : "player") }))
    .sort((first, second) => Number(second.mark === you) - Number(first.mark === you));
  showScore(players);
  const rows = players.map(({ name, mark, hasJoined, isHere }) => {
    const presence = say(isHere ? "here" : hasJoined ? "away" : "notJoined");
    const state = make("span", { class: isHere ? "here" : "" }, `${isHere ? "●" : "○"} ${presence}`);
    return make("li", {}, make("strong", { class: mark }, mark), name, state);
  });
  if (view.watchers) rows.push(make("li", {}, say("watchers"), make("span", {}, String(view.watchers))));
  find("players").replaceChildren(...rows);
  find("invitation").textContent = say(
    players.every(({ hasJoined }) => hasJoined) ? "inviteWatchers" : "invite",
  );

  find("offer").hidden = !offer || !you;
  if (offer) {
    const isOwn = offer.by === you;
    find("offer-text").textContent = say(isOwn ? "offered" : `offer.${offer.kind}`);
    find("agree").hidden = isOwn;
    find("decline").textContent = say(isOwn ? "cancel" : "decline");
  }
  find("ask-undo").hidden = !you;
  find("resign").hidden = !you || isOver;
  find("rematch").hidden = !you || !isOver;
  find("review-room").hidden = !isOver;
  enable("ask-undo", view.mayUndo);
  enable("resign", view.mayResign);
  enable("rematch", view.mayRematch);
}
