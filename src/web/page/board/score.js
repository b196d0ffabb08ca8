// The line under the board: the players, their wins and their clocks.

/** @import { ContestView, Mark, TimeControl } from "../types.js" */
import { find, make } from "../dom.js";
import { say } from "../language.js";

const TICK_MILLISECONDS = 100;
const LOW_MILLISECONDS = 10_000;

let ticker = 0;

/**
 * @param {{ name: string, mark: Mark, wins: number }[]} players
 * @param {ContestView} contest
 * @param {() => number} elapsed The milliseconds that the running clock has lost since `contest` was made.
 */
export function showScore(players, { timeLeft, runningClock }, elapsed) {
  const clocks = players.map(() => make("time", { role: "timer" }));
  const [left, right] = players.map(({ name, mark }, index) => {
    const player = make("span", {}, name && `${name} `, make("strong", { class: mark }, mark));
    return make("span", {}, player, ...(timeLeft ? [" ", clocks[index]] : []));
  });
  const score = make("b", {}, players.map(({ wins }) => wins).join(" : "));
  find("score").replaceChildren(left, " ", score, " ", right);

  clearInterval(ticker);
  if (!timeLeft) return;
  const tick = () =>
    players.forEach(({ mark }, index) => {
      const [clock, isRunning] = [clocks[index], mark === runningClock];
      const time = Math.max(0, timeLeft[mark] - (isRunning ? elapsed() : 0));
      clock.classList.toggle("running", isRunning);
      clock.classList.toggle("low", time < LOW_MILLISECONDS);
      if (clock.textContent !== spellTime(time)) clock.textContent = spellTime(time);
    });
  tick();
  if (runningClock) ticker = setInterval(tick, TICK_MILLISECONDS);
}

/** @param {TimeControl} control */
export function describeClock(control) {
  const [minutes, seconds] = control.split("+");
  return say(seconds === "0" ? "clockWithoutIncrement" : "clockIs", { minutes, seconds });
}

/** @param {number} milliseconds It is rounded up, so that only a clock that has run out shows 0:00. */
export function spellTime(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
