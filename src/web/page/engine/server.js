// Sends requests to the engine of `fivestone serve`.

/** @import { Transport } from "./refusal.js" */

/** @type {Transport} */
export async function askServer(request, onReply, signal) {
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
