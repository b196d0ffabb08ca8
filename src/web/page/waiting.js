// Says what the page is waiting for, once that has taken long enough to be noticed.

/** @import { Phrase } from "./language.js" */
import { find } from "./dom.js";
import { say } from "./language.js";

const NOTICED_MILLISECONDS = 1000;

/** @type {Set<{ phrase: Phrase, share: number | undefined }>} */
const noticed = new Set();

/**
 * @param {Phrase} phrase
 * @param {number} usualMilliseconds
 */
export function beginWait(phrase, usualMilliseconds = 0) {
  const wait = { phrase, share: /** @type {number | undefined} */ (undefined) };
  const timer = setTimeout(() => {
    noticed.add(wait);
    draw();
  }, usualMilliseconds + NOTICED_MILLISECONDS);
  return {
    /** @param {number} share How much is done, from 0 to 1. */
    show(share) {
      wait.share = share;
      draw();
    },
    end() {
      clearTimeout(timer);
      noticed.delete(wait);
      draw();
    },
  };
}

function draw() {
  const [wait] = noticed;
  find("waiting").hidden = !wait;
  if (!wait) return;
  const [line, bar] = [find("waiting-text"), find("waiting-bar", HTMLProgressElement)];
  if (line.textContent !== say(wait.phrase)) line.textContent = say(wait.phrase);
  if (wait.share === undefined) bar.removeAttribute("value");
  else bar.value = wait.share;
}
