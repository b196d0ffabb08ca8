// Runs one request at a time, and fetches a network only when the request needs it.

import start, { answer, weightsFor } from "./fivestone.js";

/** @type {Map<string, Uint8Array>} */
const networks = new Map();

/** @param {MessageEvent<{ module: WebAssembly.Module, request: string }>} event */
self.onmessage = async ({ data: { module, request } }) => {
  try {
    await start({ module_or_path: module });
    const rule = weightsFor(request);
    if (rule && !networks.has(rule) && !(await fetchNetwork(rule))) return refuse("no-network", rule);
    answer(request, networks.get(rule ?? ""), (reply) => self.postMessage(reply));
  } catch (error) {
    refuse("broken", String(error));
  }
};

/** @param {string} rule */
async function fetchNetwork(rule) {
  try {
    const response = await fetch(`../weights/${rule}.weights`);
    if (response.ok) networks.set(rule, new Uint8Array(await response.arrayBuffer()));
    return response.ok;
  } catch {
    return false;
  }
}

/**
 * @param {"no-network" | "broken"} code
 * @param {string} message
 */
function refuse(code, message) {
  self.postMessage(JSON.stringify({ refusal: { code, message } }));
}
