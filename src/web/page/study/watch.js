// Follows the match that `fivestone match --watch` is playing.

/** @import { Phrase } from "../language.js" */
import { find } from "../dom.js";
import { pause } from "../engine/tasks.js";
import { translate } from "../language.js";
import { Collection } from "./collection.js";
import { firstLineLength } from "./uploads.js";

const POLL_MILLISECONDS = 1000;

export async function watchMatch() {
  const [collection, following] = [new Collection(true), find("follow", HTMLInputElement)];
  // Whoever looks into a game must not have it taken away.
  for (const id of ["board-area", "moves", "games", "chart", "evaluations"]) {
    find(id).addEventListener("click", () => (following.checked = false));
  }
  addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && (following.checked = false), {
    capture: true,
  });
  find("watching").hidden = false;
  collection.show();
  let start = 0;
  for (;;) {
    try {
      const response = await fetch(`results/${start}`);
      if (!response.ok) throw new Error(response.statusText);
      const [bytes, stage] = [new Uint8Array(await response.arrayBuffer()), response.headers.get("x-match")];
      const length = bytes.length - firstLineLength(bytes);
      if (length) await collection.add(new Blob([bytes]));
      start += length;
      collection.show();
      const last = collection.games.at(-1);
      const isNew = last && stage !== "more" && last.number !== collection.opened?.number;
      if (isNew && following.checked) await collection.open(last);
      if (stage === "over" && !length) return showStage("match.over");
      showStage("match.playing");
      if (stage !== "playing") continue;
    } catch {
      showStage("match.gone");
    }
    await pause(POLL_MILLISECONDS);
  }
}

/** @param {Phrase} phrase */
function showStage(phrase) {
  const line = find("match-stage");
  if (line.dataset.text === phrase) return;
  line.dataset.text = phrase;
  translate(line);
}
