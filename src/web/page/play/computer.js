// Runs the searches that the session asks for. If the network cannot be had, a level without one stands in.

/** @import { Decision, LevelView, PlayView, SearchView } from "../types.js" */
import { ask } from "../engine/ask.js";
import { isRefusal } from "../engine/refusal.js";

/** Once a download has failed, the game waits this long for the next try, which then goes on unseen. */
const RETRY_MILLISECONDS = 1500;

let hasFailed = false;

/**
 * @param {PlayView} view
 * @param {SearchView} search
 * @param {AbortSignal} signal
 */
export async function findMove(view, { position, level, milliseconds }, signal) {
  const found = await withNetwork(
    (options) => ask("think", { position, level, milliseconds }, options),
    signal,
  );
  if (found) return { ...found, standIn: null };
  const standIn = level === "master" ? "expert" : nearestLevel(view);
  return { ...(await ask("think", { position, level: standIn, milliseconds }, { signal })), standIn };
}

/**
 * Every level decides with the network. Without it, the computer plays on, with the side that moves next.
 * @param {SearchView} search
 * @param {NonNullable<SearchView["question"]>} question
 * @param {AbortSignal} signal
 * @returns {Promise<{ decision: Decision, milliseconds: number } | null>} Null if it has to place stones one by one.
 */
export async function findDecision(search, question, signal) {
  const found = await withNetwork((options) => ask("decide", { ...search, question }, options), signal);
  if (found || question === "opening") return found;
  return { decision: question === "draw" ? { draw: false } : { "takes-black": false }, milliseconds: 0 };
}

/**
 * @template Result
 * @param {(options: import("../engine/refusal.js").Options) => Promise<Result>} request
 * @param {AbortSignal} signal
 * @returns {Promise<Result | null>} Null if the network that it needs is missing.
 */
async function withNetwork(request, signal) {
  try {
    const result = await request({ signal, networkPatience: hasFailed ? RETRY_MILLISECONDS : undefined });
    hasFailed = false;
    return result;
  } catch (error) {
    if (!isRefusal(error, "no-network")) throw error;
    hasFailed = true;
    return null;
  }
}

/** @param {PlayView} view @returns The level without a network that is nearest to the chosen rating. */
function nearestLevel({ levels, settings }) {
  /** @param {LevelView} named */
  const distance = ({ elo }) => Math.abs((elo ?? Infinity) - settings.rating);
  return levels.reduce((nearest, next) => (distance(next) < distance(nearest) ? next : nearest)).level;
}
