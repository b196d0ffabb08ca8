// Puts finished games into the library.

/** @import { PositionQuery } from "../types.js" */
import { ask } from "../engine/ask.js";
import { makeQueue } from "../engine/queue.js";
import { mayPass } from "../engine/refusal.js";
import { Task } from "../engine/tasks.js";
import { showError } from "../notices.js";
import { keepEntry, readEntry } from "./store.js";

const queue = makeQueue();

/** @param {PositionQuery} game The same game has one entry, whichever tab keeps or reviews it. */
export const idOfGame = (game) => `game:${game}`;

/** @param {PositionQuery} game */
export function keepGame(game) {
  const keep = async () => {
    const id = idOfGame(game);
    if (await readEntry(id)) return;
    const { sgf, view } = await ask("study", { position: game });
    await keepEntry({ id, sgf: sgf ?? "", facts: view.facts, moves: view.gamePlies }, null);
  };
  // The user has not asked for this, so a failure that may pass is not worth a message.
  return queue(() => new Task().run(keep, (error) => mayPass(error) || showError(error)));
}
