// Downloads the WebAssembly builds and the networks, and keeps the networks for use offline.

import { configuration } from "../configuration.js";
import { beginWait } from "../waiting.js";
import { RefusalError } from "./refusal.js";
import { fetchChunks } from "./stream.js";

/** @type {Map<string, Promise<ArrayBuffer>>} By rule. */
const networks = new Map();

/** @param {string} rule */
const pathOf = (rule) => `weights/${rule}.weights`;

/** Caches need HTTPS, and a browser may refuse them. Several sites may share an origin. */
async function openCache() {
  return globalThis.caches?.open(`fivestone-networks ${new URL(".", location.href)}`).catch(() => undefined);
}

/** @param {string} path One of the configuration's downloads. */
export async function download(path) {
  const [size] = configuration.downloads[path];
  const wait = beginWait("downloading");
  try {
    // A host may answer with an error page and status 200, and the browser may have cached that.
    for (const cache of /** @type {const} */ (["no-cache", "reload"])) {
      /** @type {BlobPart[]} */
      const chunks = [];
      let length = 0;
      await fetchChunks(path, { cache }, (chunk) => {
        chunks.push(chunk);
        wait.show((length += chunk.length) / size);
      });
      if (length === size) return await new Blob(chunks).arrayBuffer();
    }
    throw new Error(`${path} does not have its size`);
  } finally {
    wait.end();
  }
}

/** @param {string} rule Its download goes on even if nobody waits for it any longer. */
export function networkOf(rule) {
  const network =
    networks.get(rule) ??
    findNetwork(pathOf(rule)).catch(() => {
      networks.delete(rule);
      throw new RefusalError({ code: "no-network" });
    });
  networks.set(rule, network);
  return network;
}

/** @param {string} rule One whose network the engine has found damaged. */
export async function forgetNetwork(rule) {
  networks.delete(rule);
  await (await openCache())?.delete(pathOf(rule), { ignoreSearch: true });
}

/** @param {string} path If it cannot be downloaded, the copy of an earlier release will do. */
async function findNetwork(path) {
  const [cache, key] = [await openCache(), `${path}?${configuration.downloads[path][1]}`];
  const kept = await cache?.match(key);
  if (kept) return kept.arrayBuffer();
  try {
    const bytes = await download(path);
    await cache?.delete(path, { ignoreSearch: true });
    await cache?.put(key, new Response(bytes)).catch(() => {});
    return bytes;
  } catch (error) {
    const older = await cache?.match(path, { ignoreSearch: true });
    if (!older) throw error;
    return older.arrayBuffer();
  }
}
