// The games of the file that was opened, or of the match that is watched, with their standings.

/** @import { ListedGame, Standing } from "../types.js" */
import { find, make, makeButton, onChange, rebuild } from "../dom.js";
import { ask } from "../engine/ask.js";
import { say, sayCause } from "../language.js";
import { showError, showMessage } from "../notices.js";
import { Pager } from "../pager.js";
import { randomId } from "../random.js";
import { describeGame, titleOf } from "./facts.js";
import { openStudy, state } from "./state.js";
import { upload } from "./uploads.js";

const MAX_STANDINGS = 64;

/** @typedef {{ id: string, part: Blob, index: number, number: number, listed: ListedGame }} Game */

const pager = new Pager("game-pages", drawCollection);
/** @type {Collection | undefined} */
let shown;

onChange("only-forfeits", drawCollection);

export class Collection {
  /** @type {Game[]} */
  games = [];
  /** @type {Standing[]} */
  standings = [];
  /** @type {{ number: number, id?: string } | undefined} The game that was opened last, and its study. */
  opened;

  /** @param {boolean} isMatch A match's games have numbers of their own, which their comments give. */
  constructor(isMatch) {
    this.isMatch = isMatch;
  }

  /** @param {Blob} part */
  async add(part) {
    const list = await ask("list", { ...(await upload(part)), standings: this.standings });
    this.standings = list.standings;
    list.games.forEach((listed, index) =>
      this.games.push({ id: randomId(), part, index, number: this.games.length + 1, listed }),
    );
  }

  /** @param {Game} game */
  async open({ id, part, index, number }) {
    const file = await upload(part);
    const { sgf, node, statesRule, lossyEncoding } = await ask("open", { ...file, index });
    if (!(await openStudy({ sgf, node }, id))) return;
    const notes = [];
    if (!statesRule) notes.push(say("ruleAssumed", { rule: say(`rule.${file.rule}`) }));
    if (lossyEncoding) notes.push(say("charactersLost", { encoding: lossyEncoding }));
    if (notes.length) showMessage(notes.join(" "));
    this.opened = { number, id: state.study?.id };
    if (!find("only-forfeits", HTMLInputElement).checked) pager.turnTo(number - 1);
    this.show();
  }

  show() {
    shown = this;
    drawCollection();
  }
}

export function drawCollection() {
  const { games = [], standings = [], isMatch = false, opened } = shown ?? {};
  find("collection").hidden = games.length < 2 && !isMatch;
  find("game-count").textContent = say("gameCount", { games: games.length });
  find("standings").hidden = !standings.length;
  rebuild("standing-rows", [standings.slice(0, MAX_STANDINGS)], () =>
    standings.slice(0, MAX_STANDINGS).map(standingRow),
  );

  const hasForfeits = standings.some(({ forfeits }) => forfeits);
  find("forfeit-filter").hidden = !hasForfeits;
  const isFiltered = hasForfeits && find("only-forfeits", HTMLInputElement).checked;
  const page = pager.select(isFiltered ? games.filter(isForfeited) : games);
  const current = opened?.id === state.study?.id ? opened?.number : undefined;
  rebuild("games", [page.map(({ number, listed }) => [number, listed]), current], () =>
    page.map((game) => gameRow(game, isMatch, game.number === current)),
  );
}

/** @param {Game} game */
function isForfeited({ listed }) {
  return "facts" in listed && ["time", "forfeit"].includes(listed.facts.result?.kind ?? "");
}

/** @param {Standing} standing */
function standingRow({ name, results: { wins, draws, losses }, forfeits }) {
  const percent = (100 * (wins + draws / 2)) / (wins + draws + losses);
  const cells = [Number.isNaN(percent) ? "" : `${Math.round(percent)}%`, wins, draws, losses, forfeits];
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    ...cells.map((cell) => make("td", {}, `${cell}`)),
  );
}

/**
 * @param {Game} game
 * @param {boolean} isMatch
 * @param {boolean} isCurrent
 */
function gameRow(game, isMatch, isCurrent) {
  const { listed, number } = game;
  const [title, about] =
    "facts" in listed
      ? [
          titleOf(listed.facts),
          [describeGame(listed.facts, listed.moves), ...listed.facts.details].join(" · "),
        ]
      : [say("unreadable"), sayCause(listed.error)];
  const open = () => shown?.open(game).then(state.onOpen, showError);
  const words = [make("b", {}, isMatch ? title : `${number}. ${title}`), " ", make("small", {}, about)];
  const kind = { class: "error" in listed || isForfeited(game) ? "faulty" : "" };
  return make("li", isCurrent ? { ...kind, "aria-current": "true" } : kind, makeButton(open, ...words));
}
