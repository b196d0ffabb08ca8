// Sends this tab's commands to the session, and saves the game.
//
// Each tab keeps its own game. The browser also keeps the game that changed last. A new tab begins
// with that save, and it has the score that all tabs share.

/** @import { PlayCommand, PlayRequest, PlayView } from "../types.js" */
import { ask } from "../engine/ask.js";
import { isRefusal, mayPass } from "../engine/refusal.js";
import { makeQueue } from "../engine/queue.js";
import { keepGame } from "../library/games.js";
import { confirm, showBanner } from "../notices.js";
import { browserStorage, tabStorage } from "../storage.js";
import { stopwatch } from "./stopwatch.js";

const KEY = "play";
/** Set once the user moves, and cleared when they go to study. */
const HAS_PLAYED = "played";
const queue = makeQueue();
/** @type {PlayView | undefined} */
let view;
/** False if a later release wrote the save, which must then not be overwritten. */
let maySave = true;
let isWaiting = false;
/** @type {{ error: unknown } | undefined} The last time that the engine could not be reached. */
let failure;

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

/** Whether a command is with the engine, or the last one never got there. Nobody's clock runs meanwhile. */
export const isSending = () => isWaiting;

/**
 * @param {PlayCommand | null} command
 * @param {{ signal?: AbortSignal, searchTime?: number }} [options] The signal cancels the command while
 *   it waits in the queue. The computer's search took `searchTime` milliseconds.
 */
export function send(command, { signal, searchTime = 0 } = {}) {
  const earlierFailure = failure;
  return queue(async () => {
    if (signal?.aborted) return;
    // Taps on a page that seemed dead must not be played once it answers.
    if (failure && failure !== earlierFailure) throw failure.error;
    isWaiting = true;
    stopwatch.run(false);
    try {
      const elapsed = stopwatch.elapsed + searchTime;
      let next = await request({ command, elapsed });
      if (next.asksToGiveUp) {
        const givesUp = await confirm("giveUp", "newGame");
        next = await request({ command: givesUp ? command : null, elapsed, givesUp });
      }
      if (command && typeof command === "object" && "play" in command) tabStorage.set(HAS_PLAYED, "yes");
      accept(next);
      isWaiting = false;
    } catch (error) {
      isWaiting = mayPass(error);
      if (isWaiting) failure = { error };
      throw error;
    } finally {
      if (view) listener.onChange(view);
    }
  });
}

/** @param {PlayView} next */
function accept(next) {
  if (view && next.contest.isOver && !view.contest.isOver && next.board.ply > 0) keepGame(next.position);
  view = next;
  stopwatch.reset();
  if (!maySave) return;
  tabStorage.set(KEY, view.saved);
  if (view.latest !== null) browserStorage.set(KEY, view.latest);
}

/**
 * @param {Omit<PlayRequest, "own" | "latest">} fields
 * @returns {Promise<PlayView>}
 */
async function request(fields) {
  const attempt = () => {
    const [own, latest] = [tabStorage, browserStorage].map((storage) => (maySave ? storage.get(KEY) : null));
    if (view || own || latest) return ask("play", { own: view?.saved ?? own, latest, ...fields });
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
