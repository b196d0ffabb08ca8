// The engine in `fivestone serve`.

/** @import { Reply } from "../types.js" */

/**
 * @param {string} request
 * @param {(reply: Reply) => void} hear
 * @param {AbortSignal} [signal]
 */
export async function askServer(request, hear, signal) {
  try {
    const response = await fetch("engine", { method: "POST", body: request, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) hear(JSON.parse(line));
    }
  } catch (error) {
    hear({ refusal: { code: "unreachable", message: String(error) } });
  }
}
