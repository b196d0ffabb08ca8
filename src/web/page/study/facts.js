// A game's names and result in words, and what its engines said of their moves.

/** @import { EvaluationView, FactsView, StudyView } from "../types.js" */
import { nameOf, numbering } from "../board/points.js";
import { find, make, makeButton, rebuild } from "../dom.js";
import { say } from "../language.js";
import { describeChance } from "./chance.js";

/** @param {FactsView} facts */
export function describeNames({ names }) {
  const named = Object.entries(names).filter(([, name]) => name);
  return named.map(([mark, name]) => `${mark}: ${name}`).join(" · ");
}

/** @param {FactsView} facts */
export function describeResult({ result }) {
  return result ? say(`result.${result.kind}`, "winner" in result ? { mark: result.winner } : {}) : "";
}

/** @param {FactsView} facts */
export function titleOf(facts) {
  return facts.title || describeNames(facts) || say(facts.result ? "untitledGame" : "untitledStudy");
}

/**
 * @param {FactsView} facts
 * @param {number} moves
 */
export function describeGame(facts, moves) {
  const parts = [facts.title && describeNames(facts), describeResult(facts), say("moveCount", { moves })];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {StudyView} view
 * @param {(evaluation: EvaluationView) => void} showLine
 */
export function drawFacts({ facts, evaluations, board }, showLine) {
  find("title").textContent = facts.title;
  find("names").textContent = describeNames(facts);
  find("details").textContent = [describeResult(facts), ...facts.details].filter(Boolean).join(" · ");
  find("facts").hidden = !find("facts").textContent?.trim();
  /** @param {EvaluationView} evaluation */
  const button = (evaluation) => {
    const { line, chance, depth, milliseconds } = evaluation;
    const { mark } = line[0];
    const moves = line.map(({ point }) => nameOf(point, board)).join(" ");
    const effort = [
      depth !== null && say("atDepth", { depth }),
      milliseconds !== null && `${milliseconds} ms`,
    ];
    const heading = make("b", { class: mark }, `${mark} ${describeChance(chance)}`);
    const parts = [make("span", {}, moves), make("small", {}, effort.filter(Boolean).join(", "))];
    return makeButton(() => showLine(evaluation), heading, " ", ...parts);
  };
  rebuild("evaluations", [evaluations, numbering, board.width, board.height], () => evaluations.map(button));
}
