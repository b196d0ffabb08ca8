// Sends requests to the engine of `fivestone serve`.

/** @import { Answers } from "../types.js" */
/** @import { Transport } from "./refusal.js" */
import { beginWait } from "../waiting.js";
import { makeQueue } from "./queue.js";
import { RefusalError } from "./refusal.js";
import { fetchChunks, STALL_MILLISECONDS } from "./stream.js";

/** In characters. The server takes one longer request at a time from each visitor. */
const MAX_ORDINARY_LENGTH = 16_000;
/** @type {Partial<Record<keyof Answers, number>>} For how long a search may send nothing, in milliseconds. */
const SILENCES = {
  think: 2000,
  decide: 2000,
  analyze: 30_000,
  solve: 30_000,
  review: 60_000,
  attempt: 120_000,
};
/** The slowest connection that is waited for. */
const BYTES_A_MILLISECOND = 20;
const uploads = makeQueue();

/** @type {Transport} */
export function askServer(type, request, onReply, options) {
  if (request.length <= MAX_ORDINARY_LENGTH) return post(type, request, onReply, options);
  // The server would go on with one that is cancelled, and turn the next away.
  return uploads(async () => (options.signal?.aborted ? undefined : post(type, request, onReply, {})));
}

/** @type {Transport} */
async function post(type, body, onReply, { signal }) {
  const silence = SILENCES[type] ?? 0;
  const patience = STALL_MILLISECONDS + silence + body.length / BYTES_A_MILLISECOND;
  const [decoder, wait] = [new TextDecoder(), beginWait("awaitingServer", silence)];
  let unfinished = "";
  try {
    await fetchChunks("engine", { method: "POST", body, signal, patience }, (chunk) => {
      wait.end();
      const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) onReply(JSON.parse(line));
    });
  } catch (error) {
    throw new RefusalError({ code: "unreachable", message: String(error) });
  } finally {
    wait.end();
  }
}
