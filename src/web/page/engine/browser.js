// Sends requests to the WebAssembly engine. Each request has a worker to itself, so none waits for a search.

/** @import { AnyReply, Transport } from "./refusal.js" */

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @type {Transport} */
export async function askBrowser(request, onReply, signal) {
  let module;
  try {
    module = await (compiled ??= compile());
  } catch (error) {
    compiled = undefined;
    return onReply({ refusal: { code: "broken", message: String(error) } });
  }
  if (signal?.aborted) return;
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { promise, resolve } = Promise.withResolvers();
  // A busy worker receives no messages, so a search is stopped by ending its worker.
  const abandon = () => resolve(worker.terminate());
  signal?.addEventListener("abort", abandon);
  worker.onerror = (event) => {
    onReply({ refusal: { code: "broken", message: event.message } });
    abandon();
  };
  worker.onmessage = ({ data }) => {
    if (signal?.aborted) return;
    /** @type {AnyReply} */
    const reply = JSON.parse(data);
    onReply(reply);
    if ("refusal" in reply && reply.refusal.code === "broken") abandon();
    else if (!("progress" in reply)) resolve(idle.push(worker));
  };
  worker.postMessage({ module, request });
  await promise;
  signal?.removeEventListener("abort", abandon);
}

/** Streaming compilation would need the host to send the right MIME type. */
async function compile() {
  const response = await fetch(new URL("fivestone_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}
