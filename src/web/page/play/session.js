// Sends this tab's commands to the session, and saves the game.
//
// Each tab keeps its own game. The browser also keeps the game that changed last. A new tab begins
// with that save, and it has the score that all tabs share.

/** @import { PlayCommand, PlayView } from "../types.js" */
import { ask } from "../engine/ask.js";
import { isRefusal } from "../engine/refusal.js";
import { makeQueue } from "../engine/queue.js";
import { keepGame } from "../library/games.js";
import { confirm, showBanner } from "../notices.js";
import { browserStorage, tabStorage } from "../storage.js";

const KEY = "play";
/** Set once the user moves, and cleared when they go to study. */
const HAS_PLAYED = "played";
const queue = makeQueue();
/** @type {PlayView | undefined} */
let view;
/** False if a later release wrote the save, which must then not be overwritten. */
let maySave = true;

/** @type {{ onChange: (view: PlayView) => void }} */
export const listener = { onChange: () => {} };

export function currentView() {
  if (!view) throw new Error("the game has not been loaded");
  return view;
}

/** Whether the user has moved since the last call. */
export function takeHasPlayed() {
  const hasPlayed = tabStorage.get(HAS_PLAYED) !== null;
  if (hasPlayed) tabStorage.set(HAS_PLAYED, null);
  return hasPlayed;
}

/**
 * @param {PlayCommand | null} command
 * @param {AbortSignal} [signal] Cancels the command while it waits in the queue.
 */
export function send(command, signal) {
  return queue(async () => {
    if (signal?.aborted) return;
    let next = await request(command, false);
    if (next.asksToGiveUp) next = await request((await confirm("giveUp", "newGame")) ? command : null, true);
    if (command && next.board.isOver && !view?.board.isOver) keepGame(next.position);
    if (command && typeof command === "object" && "play" in command) tabStorage.set(HAS_PLAYED, "yes");
    view = next;
    if (maySave) {
      tabStorage.set(KEY, view.saved);
      if (command) browserStorage.set(KEY, view.saved);
    }
    listener.onChange(view);
  });
}

/**
 * @param {PlayCommand | null} command
 * @param {boolean} givesUp
 * @returns {Promise<PlayView>}
 */
async function request(command, givesUp) {
  const attempt = () => {
    const [own, latest] = [tabStorage, browserStorage].map((storage) => (maySave ? storage.get(KEY) : null));
    if (view || own || latest) return ask("play", { own: view?.saved ?? own, latest, command, givesUp });
    const tapTwice = matchMedia("(pointer: coarse)").matches;
    return ask("play", { command: { configure: { rule: "caro", tapTwice } } });
  };
  try {
    return await attempt();
  } catch (error) {
    if (!isRefusal(error, "damaged-save", "newer-save")) throw error;
    await handleUnreadableSaves();
    return attempt();
  }
}

/** Leaves a newer save alone, and moves a damaged one to another key. */
async function handleUnreadableSaves() {
  for (const storage of [tabStorage, browserStorage]) {
    const own = storage.get(KEY);
    const error = await ask("play", { own }).catch((error) => error);
    if (isRefusal(error, "newer-save")) {
      maySave = false;
      showBanner("saveNewer");
    } else if (isRefusal(error, "damaged-save")) {
      browserStorage.set(`${KEY}.damaged.${Date.now()}`, own);
      storage.set(KEY, null);
      showBanner("saveDamaged");
    }
  }
}
