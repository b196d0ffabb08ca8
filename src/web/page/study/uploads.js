// Turns a user's file into what the engine reads.

/** @import { GatherRequest, Rule } from "../types.js" */
import { numbering } from "../board/points.js";
import { find } from "../dom.js";
import { RefusalError } from "../engine/refusal.js";

/** One byte over the engine's limit: enough for it to refuse a huge file, without sending it all. */
export const MAX_BYTES = (8 << 20) + 1;
const MAX_RESULTS_MIB = 256;
/** No line of a results file is longer. */
const PART_BYTES = 1 << 20;
const LINE_FEED = 10;

/** @param {Blob} file */
export async function isResults(file) {
  return /^\s*\{.*"fivestone-results"/.test(await file.slice(0, 200).text());
}

/**
 * A results file may be longer than the engine takes, so it is cut between its lines, and each part
 * gets the first line.
 * @param {Blob} file
 * @returns {Promise<Blob[]>}
 */
export async function partsOf(file) {
  if (file.size <= PART_BYTES || !(await isResults(file))) return [file];
  if (file.size > MAX_RESULTS_MIB << 20) {
    throw new RefusalError({ code: "too-large", message: `it is over the limit of ${MAX_RESULTS_MIB} MiB` });
  }
  /** @param {number} start */
  const bytesAt = async (start) => new Uint8Array(await file.slice(start, start + PART_BYTES).arrayBuffer());
  const firstLine = file.slice(0, firstLineLength(await bytesAt(0)));
  const parts = [];
  for (let start = firstLine.size; start < file.size;) {
    const isLast = start + PART_BYTES >= file.size;
    const length = (!isLast && (await bytesAt(start)).lastIndexOf(LINE_FEED) + 1) || PART_BYTES;
    parts.push(new Blob([firstLine, file.slice(start, (start += length))]));
  }
  return parts;
}

/** @param {Uint8Array} bytes */
export function firstLineLength(bytes) {
  return bytes.indexOf(LINE_FEED) + 1;
}

/** What the user has chosen for games that state no rule or size. */
export function assumptions() {
  const [rule, size] = ["assumed-rule", "assumed-size"].map((id) => find(id, HTMLSelectElement).value);
  return { rule: /** @type {Rule} */ (rule), size, ...numbering };
}

/**
 * @param {Blob} part
 * @returns {Promise<GatherRequest>}
 */
export function upload(part) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ bytes: String(reader.result).split(",")[1] ?? "", ...assumptions() });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(part.slice(0, MAX_BYTES));
  });
}
