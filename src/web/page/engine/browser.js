// The engine as WebAssembly. Each request has a worker to itself, so none waits for a search.

/** @import { Reply } from "../types.js" */

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * @param {string} request
 * @param {(reply: Reply) => void} hear
 * @param {AbortSignal} [signal]
 */
export async function askBrowser(request, hear, signal) {
  let module;
  try {
    module = await (compiled ??= compile());
  } catch (error) {
    compiled = undefined;
    return hear({ refusal: { code: "broken", message: String(error) } });
  }
  if (signal?.aborted) return;
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { promise, resolve } = Promise.withResolvers();
  // A search cannot be told to stop, since its worker hears nothing until it ends.
  const abandon = () => resolve(worker.terminate());
  signal?.addEventListener("abort", abandon);
  worker.onerror = (event) => {
    hear({ refusal: { code: "broken", message: event.message } });
    abandon();
  };
  worker.onmessage = ({ data }) => {
    if (signal?.aborted) return;
    /** @type {Reply} */
    const reply = JSON.parse(data);
    hear(reply);
    if (reply.refusal?.code === "broken") abandon();
    else if (!("progress" in reply)) resolve(idle.push(worker));
  };
  worker.postMessage({ module, request });
  await promise;
  signal?.removeEventListener("abort", abandon);
}

/** Not streamed, which would need the host to know the file's type. */
async function compile() {
  const response = await fetch(new URL("fivestone_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}
