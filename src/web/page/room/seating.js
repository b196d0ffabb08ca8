// Asks a visitor before seating them, and tells a watcher why they only watch.

/** @import { ContestTerms, RoomView } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { describeClock } from "../board/score.js";
import { find } from "../dom.js";
import { say } from "../language.js";

/** @param {ContestTerms} terms */
export function describeTerms({ rule, size, clock, swap2 }) {
  const parts = [
    say(`rule.${rule}`),
    size.replace("x", "×"),
    clock && describeClock(clock),
    swap2 && "Swap2",
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Visit} visit
 * @param {RoomView} view
 */
export function showSeating({ key, isWatching, hasLostSeat }, { you, players, terms }) {
  const isFree = players.some(({ hasJoined }) => !hasJoined);
  find("seating").hidden = Boolean(you) && !key;
  find("seating-text").textContent = say(reason(), { terms: describeTerms(terms) });
  find("sit").hidden = Boolean(you) || !(key || isFree);
  find("sit").textContent = say(key ? "moveSeat" : "takeSeat");
  find("only-watch").hidden = isWatching || !(key || isFree);
  find("only-watch").textContent = say(you ? "dismiss" : "onlyWatch");

  function reason() {
    if (you) return "seat.other";
    if (key) return hasLostSeat ? "seat.moved" : "seat.private";
    if (!isFree) return "seat.taken";
    if (isWatching) return "seat.watching";
    return hasLostSeat ? "seat.freed" : "seat.free";
  }
}
