// Runs one job at a time, and keeps the networks that it is given.

/** @import { Job, Outcome } from "./job.js" */
import start, { answerAny, answerPlay } from "./fivestone.js";

/** @type {Map<string, Uint8Array>} By rule. */
const networks = new Map();

/** @param {Outcome} outcome */
const send = (outcome) => self.postMessage(outcome);

/** @param {MessageEvent<Job>} event */
self.onmessage = async ({ data: { module, entry, request, network } }) => {
  try {
    await start({ module_or_path: module });
    if (network) networks.set(network.rule, new Uint8Array(network.bytes));
    send({ lacking: { answerAny, answerPlay }[entry](request, (rule) => networks.get(rule), send) });
  } catch (error) {
    send({ fault: String(error) });
  }
};
send({});
