// Sends requests to the engine of `fivestone serve`.

/** @import { Transport } from "./refusal.js" */
import { makeQueue } from "./queue.js";

/** In characters. The server takes one longer request at a time from each visitor. */
const MAX_ORDINARY_LENGTH = 16_000;
const uploads = makeQueue();

/** @type {Transport} */
export function askServer(request, onReply, signal) {
  if (request.length <= MAX_ORDINARY_LENGTH) return post(request, onReply, signal);
  // The server would go on with one that is cancelled, and turn the next away.
  return uploads(async () => (signal?.aborted ? undefined : post(request, onReply)));
}

/** @type {Transport} */
async function post(request, onReply, signal) {
  try {
    const response = await fetch("engine", { method: "POST", body: request, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) onReply(JSON.parse(line));
    }
  } catch (error) {
    onReply({ refusal: { code: "unreachable", message: String(error) } });
  }
}
