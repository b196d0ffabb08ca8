// Puts finished games into the library.

/** @import { PositionQuery } from "../types.js" */
import { ask } from "../engine/ask.js";
import { makeQueue } from "../engine/queue.js";
import { showError } from "../notices.js";
import { keepEntry, readEntry } from "./store.js";

const queue = makeQueue();

/** @param {PositionQuery} game The same game has one entry, whichever tab keeps or reviews it. */
export const idOfGame = (game) => `game:${game}`;

/** @param {PositionQuery} game */
export function keepGame(game) {
  return queue(async () => {
    const id = idOfGame(game);
    if (await readEntry(id)) return;
    const { sgf, view } = await ask("study", { position: game });
    await keepEntry({ id, sgf: sgf ?? "", facts: view.facts, moves: view.gamePlies }, null);
  }).catch(showError);
}
