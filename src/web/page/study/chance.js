/** @import { Chance } from "../types.js" */
import { say } from "../language.js";

/** @param {Chance | null} chance There is none for a move that was not searched. */
export function describeChance(chance) {
  if (!chance) return say("unscored");
  if (chance.moves === null) return `${Math.round(chance.percent)}%`;
  return say(chance.percent > 50 ? "winsIn" : "losesIn", { moves: chance.moves });
}
