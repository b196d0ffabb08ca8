// The explorer: what was played in the position on the board, in the games that the user has added.

/** @import { BoardView, ExplorerView, Point, PositionQuery, ResultsView, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, onChange, onClick, rebuild } from "../dom.js";
import { ask } from "../engine/ask.js";
import { RefusalError } from "../engine/refusal.js";
import { pause, Task } from "../engine/tasks.js";
import { say } from "../language.js";
import { libraryTexts } from "../library/panel.js";
import { showError, showMessage } from "../notices.js";
import { edit, openStudy, state } from "./state.js";
import { assumptions, MAX_BYTES, partsOf, upload } from "./uploads.js";

/** The wait before a request, so that stepping quickly through a game sends none. */
const SETTLING_MILLISECONDS = 60;
/** How many entries of the library are sent at a time. */
const BATCH = 20;

const panel = find("explorer", HTMLDetailsElement);
const request = new Task();
/** @type {Map<string, string>} By source, so that adding one twice counts its games once. */
const sources = new Map();
let games = "";
/** @type {PositionQuery | null} */
let asked = null;
/** @type {ExplorerView | null} */
let found = null;

panel.addEventListener("toggle", () => state.onChange());
onClick("explore-files", () => find("explored-files").click());
onChange("explored-files", async (_, field) => {
  const files = [...(field.files ?? [])];
  field.value = "";
  await gather(files.map((file) => [`${file.name} ${file.size} ${file.lastModified}`, () => partsOf(file)]));
});
onClick("explore-library", () => gather([["", libraryParts]]));
onClick("explore-nothing", () => {
  sources.clear();
  restart();
});

/** @param {StudyView} view */
export function drawExplorer({ shown, board }) {
  const position = panel.open && games ? shown : null;
  if (position !== asked) {
    [asked, found] = [position, null];
    request.cancel();
    if (position) request.run((signal) => explore(position, signal));
  }
  find("explore-nothing").hidden = !games;
  find("explored").hidden = !found?.moves.length;
  const others = found?.others ? say("otherGames", { games: found.others }) : "";
  const total = found
    ? `${say("exploredGames", { games: found.total.games, all: found.fitting })} ${others}`
    : "…";
  find("explorer-note").textContent = games ? total : say("aboutExplorer");
  rebuild(
    "explored-moves",
    [found?.moves, numbering],
    () => found?.moves.map((move) => row(move, board)) ?? [],
  );
}

/**
 * @param {PositionQuery} position
 * @param {AbortSignal} signal
 */
async function explore(position, signal) {
  await pause(SETTLING_MILLISECONDS);
  signal.throwIfAborted();
  found = await ask("explore", { games, position }, { signal });
  state.onChange();
}

async function libraryParts() {
  const texts = await libraryTexts();
  const parts = [];
  while (texts.length) parts.push(new Blob(["\ufeff", ...texts.splice(0, BATCH)]));
  return parts;
}

/** @param {[string, () => Promise<Blob[]>][]} added Each source's name and its parts. */
async function gather(added) {
  find("explorer-note").textContent = say("gathering");
  let [leftOut, assumesRule, start] = [0, false, /** @type {PositionQuery | null} */ (null)];
  /** @type {unknown} */
  let failure;
  for (const [name, parts] of added) {
    try {
      let text = "";
      for (const part of await parts()) {
        const gathered = await ask("gather", await upload(part));
        text += gathered.games;
        leftOut += gathered.leftOut;
        assumesRule ||= gathered.assumesRule;
        start ??= gathered.start;
      }
      checkRoom(name, text);
      sources.set(name, text);
    } catch (error) {
      failure = error;
    }
  }
  restart();
  const position = state.view?.shown;
  if (start && position && games) {
    // None of the games may be for the board that is shown.
    const first = await ask("explore", { games, position }).catch(showError);
    if (first && !first.total.games) await openStudy({ position: start });
  }
  const notes = [];
  if (leftOut) notes.push(say("gamesLeftOut", { games: leftOut }));
  if (assumesRule) notes.push(say("rulesAssumed", { rule: say(`rule.${assumptions().rule}`) }));
  if (failure) showError(failure);
  else if (notes.length) showMessage(notes.join(" "));
}

/**
 * @param {string} name
 * @param {string} text
 */
function checkRoom(name, text) {
  const others = [...sources].reduce((sum, [other, { length }]) => sum + (other === name ? 0 : length), 0);
  if (others + text.length < MAX_BYTES) return;
  throw new RefusalError({ code: "too-large", message: `it is over the limit of ${MAX_BYTES >> 20} MiB` });
}

function restart() {
  request.cancel();
  [games, asked, found] = [[...sources.values()].join(""), null, null];
  state.onChange();
}

/**
 * @param {[Point, ResultsView]} move
 * @param {BoardView} board
 */
function row([point, { games, wins, draws }], board) {
  const move = make(
    "th",
    { scope: "row" },
    makeButton(() => edit({ play: point }), nameOf(point, board)),
  );
  /** @type {(count: number, kind: string) => Node} */
  const cell = (count, kind) => make("td", { class: kind }, `${count}`);
  return make("tr", {}, move, cell(games, ""), cell(wins.X, "X"), cell(draws, ""), cell(wins.O, "O"));
}
