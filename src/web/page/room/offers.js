// What comes unasked in an online game: the friend's requests, and what their absence allows.

/** @import { Mark, OfferView, RoomView } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { spellTime } from "../board/score.js";
import { find, reveal } from "../dom.js";
import { say } from "../language.js";

const TICK_MILLISECONDS = 250;

let ticker = 0;

/**
 * @param {OfferView} offer
 * @param {Mark | null} you
 */
export function describeOffer({ by, kind, moves = 1 }, you) {
  const words = kind === "undo" && moves < 2 ? "undoOne" : kind;
  return say(by === you ? `offered.${words}` : `offer.${words}`, { moves });
}

/**
 * It lies over the header, so it is always in sight, moves nothing, and is far from the other buttons.
 * @param {RoomView | undefined} view
 * @param {boolean} isInRoom Otherwise the user is studying.
 */
export function showOffer(view, isInRoom) {
  const offer = view?.you && view.offer;
  const isOwn = Boolean(offer) && view?.offer?.by === view?.you;
  const isShown = offer && (isInRoom || !isOwn);
  const text = isShown ? describeOffer(offer, view.you) : "";
  find("offer-text").textContent = text;
  find("agree").hidden = !isInRoom || isOwn;
  find("decline").textContent = say(isOwn ? "cancel" : "decline");
  find("back-to-offer").hidden = isInRoom;
  reveal("offer", text);
}

/** @param {Visit | undefined} visit */
export function showClaims(visit) {
  clearInterval(ticker);
  const { claims = [], claimsIn = null, isOver = false } = (visit?.isConnected && visit.view) || {};
  for (const claim of /** @type {const} */ (["win", "no-result", "seat"])) {
    find(`claim-${claim}`).hidden = !claims.includes(claim);
  }
  reveal("claims", claims.join());
  const line = find("absence");
  if (!visit?.view || claimsIn === null) {
    line.textContent = claims.length && !isOver ? say(claims.length > 1 ? "mayClaim" : "mayFreeSeat") : "";
    return;
  }
  const tick = () =>
    (line.textContent = say("claimsIn", { time: spellTime(Math.max(0, claimsIn - visit.age)) }));
  tick();
  ticker = setInterval(tick, TICK_MILLISECONDS);
}
