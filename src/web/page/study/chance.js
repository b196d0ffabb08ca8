/** @import { ChanceView } from "../types.js" */
import { say } from "../language.js";

/** @param {ChanceView} chance */
export function describeChance(chance) {
  if (chance.moves === null) return `${Math.round(chance.percent)}%`;
  return say(chance.percent > 50 ? "winsIn" : "losesIn", { moves: chance.moves });
}
