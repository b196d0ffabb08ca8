// Sends requests to the WebAssembly engine. Each request has a worker to itself, so none waits for a search.

/** @import { Transport } from "./refusal.js" */
/** @import { Job, Outcome } from "./job.js" */
import { download, forgetNetwork, networkOf } from "./downloads.js";
import { RefusalError } from "./refusal.js";
import { fetchChunks, STALL_MILLISECONDS } from "./stream.js";

/** The smallest module that uses SIMD: one function, which returns a vector. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];
const WORKER_SCRIPTS = ["engine/worker.js", "engine/fivestone.js"];

/** A WebAssembly module, and the workers that run it. */
class Build {
  /** @type {Worker[]} */
  idle = [];
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiled;

  /**
   * @param {string} path
   * @param {Job["entry"]} entry
   */
  constructor(path, entry) {
    this.path = path;
    this.entry = entry;
  }

  compile() {
    if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
      throw new RefusalError({ code: "no-simd" });
    }
    return (this.#compiled ??= download(this.path)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) => {
        this.#compiled = undefined;
        throw new RefusalError({ code: "no-download", message: String(error) });
      }));
  }
}

/** The smaller build is all that has to come before the first move. */
const PLAYING = new Build("engine/play.wasm", "answerPlay");
const WHOLE = new Build("engine/fivestone_bg.wasm", "answerAny");

/** @type {Transport} */
export async function askBrowser(type, request, onReply, { signal, networkPatience }) {
  const build = ["play", "think", "decide"].includes(type) ? PLAYING : WHOLE;
  const job = { module: await build.compile(), entry: build.entry, request };
  /** @param {Job} job */
  const run = async (job) => {
    const worker = build.idle.pop() ?? (await startWorker());
    const lacking = await work(worker, job, onReply, signal);
    build.idle.push(worker);
    return lacking;
  };
  const rule = await run(job);
  if (!rule) return;
  /** @type {Promise<never>} */
  const impatience = new Promise((_, reject) => {
    if (networkPatience) setTimeout(reject, networkPatience, new RefusalError({ code: "no-network" }));
  });
  const bytes = await Promise.race([networkOf(rule), impatience]);
  if (!(await run({ ...job, network: { rule, bytes } }))) return;
  await forgetNetwork(rule);
  throw new RefusalError({ code: "no-network" });
}

/** @returns {Promise<Worker>} Its first message says that its scripts have come. */
function startWorker() {
  const worker = new Worker(WORKER_SCRIPTS[0], { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(new RefusalError({ code: "no-download" }));
    };
    const timer = setTimeout(fail, STALL_MILLISECONDS);
    worker.onerror = (event) => {
      event.preventDefault();
      clearTimeout(timer);
      // The browser may have cached an error page in place of one.
      for (const path of WORKER_SCRIPTS) fetchChunks(path, { cache: "reload" }, () => {}).catch(() => {});
      fail();
    };
    worker.onmessage = () => {
      clearTimeout(timer);
      resolve(worker);
    };
  });
}

/**
 * If it fails, the worker has been ended.
 * @param {Worker} worker
 * @param {Job} job
 * @param {Parameters<Transport>[2]} onReply
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | undefined>} The rule whose network the worker lacks.
 */
function work(worker, job, onReply, signal) {
  return new Promise((resolve, reject) => {
    /** @param {unknown} error A busy worker receives no messages, so a search is stopped by ending it. */
    const fail = (error) => {
      worker.terminate();
      reject(error);
    };
    const abandon = () => fail(signal?.reason);
    if (signal?.aborted) return abandon();
    signal?.addEventListener("abort", abandon);
    worker.onerror = ({ message }) => fail(new RefusalError({ code: "broken", message }));
    /** @param {MessageEvent<Outcome>} event */
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") return onReply(JSON.parse(data));
      signal?.removeEventListener("abort", abandon);
      if (data.fault) fail(new RefusalError({ code: "broken", message: data.fault }));
      else resolve(data.lacking);
    };
    worker.postMessage(job);
  });
}
