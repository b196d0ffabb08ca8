// The game of this tab, and its saving.
//
// Each tab keeps its own game. The browser keeps the one that changed last, for the next tab to
// begin with, and that save has the score for them all.

/** @import { Command, PlayView } from "../types.js" */
import { ask, makeQueue } from "../engine/ask.js";
import { isRefusal } from "../engine/refusal.js";
import { confirm, showBanner } from "../notices.js";
import { browserShelf, tabShelf } from "../storage.js";

const KEY = "play";
const queue = makeQueue();
/** @type {PlayView | undefined} */
let view;
/** False beside a save that a later release wrote. */
let maySave = true;

/** @type {{ onChange: (view: PlayView) => void }} */
export const listener = { onChange: () => {} };

export function currentView() {
  if (!view) throw new Error("the game has not been loaded");
  return view;
}

/**
 * @param {Command | null} command
 * @param {AbortSignal} [signal] Drops a command that was overtaken while it waited.
 */
export function send(command, signal) {
  return queue(async () => {
    if (signal?.aborted) return;
    let next = await request(command, false);
    if (next.asksToGiveUp) next = await request((await confirm("giveUp", "newGame")) ? command : null, true);
    view = next;
    if (maySave) {
      tabShelf.set(KEY, view.saved);
      if (command) browserShelf.set(KEY, view.saved);
    }
    listener.onChange(view);
  });
}

/**
 * @param {Command | null} command
 * @param {boolean} givesUp
 * @returns {Promise<PlayView>}
 */
async function request(command, givesUp) {
  const attempt = () => {
    const [own, latest] = [tabShelf, browserShelf].map((shelf) => (maySave ? shelf.get(KEY) : null));
    if (view || own || latest) return ask("play", { own: view?.saved ?? own, latest, command, givesUp });
    const tapTwice = matchMedia("(pointer: coarse)").matches;
    return ask("play", { command: { configure: { rule: "caro", tapTwice } } });
  };
  try {
    return await attempt();
  } catch (error) {
    if (!isRefusal(error, "damaged-save", "newer-save")) throw error;
    await stepRoundUnreadableSaves();
    return attempt();
  }
}

/** Nothing that cannot be read is written over. */
async function stepRoundUnreadableSaves() {
  for (const shelf of [tabShelf, browserShelf]) {
    const own = shelf.get(KEY);
    const error = await ask("play", { own }).catch((error) => error);
    if (isRefusal(error, "newer-save")) {
      maySave = false;
      showBanner("saveNewer");
    } else if (isRefusal(error, "damaged-save")) {
      browserShelf.set(`${KEY}.damaged.${Date.now()}`, own);
      shelf.set(KEY, null);
      showBanner("saveDamaged");
    }
  }
}
