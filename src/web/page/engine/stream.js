/** A connection that has brought nothing for this long counts as lost. */
export const STALL_MILLISECONDS = 12_000;

/**
 * Like `fetch`, but it fails where that would wait for ever.
 * @param {string} address
 * @param {RequestInit & { patience?: number }} options `patience` is for each chunk, in milliseconds.
 * @param {(chunk: Uint8Array<ArrayBuffer>) => void} onChunk
 */
export async function fetchChunks(address, { patience = STALL_MILLISECONDS, signal, ...options }, onChunk) {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  signal?.addEventListener("abort", abort);
  let timer = setTimeout(abort, patience);
  try {
    const response = await fetch(address, { ...options, signal: controller.signal });
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, patience);
      onChunk(chunk.value);
    }
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
