// The library: finished games and studies, kept in this browser's IndexedDB. What cannot be kept
// stays in memory, where it is still listed and exported.

/** @import { FactsView } from "../types.js" */
import { randomId } from "../random.js";

const DATABASE = "fivestone";
const VERSION = 1;
/** The SGF is kept apart, so that a list reads none of it. */
const STORES = ["entries", "texts"];

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} revision It is new with each change, so a tab can tell that another has written.
 * @property {number} changed In milliseconds since 1970.
 * @property {FactsView} facts
 * @property {number} moves
 */

/** @typedef {{ id: string, sgf: string, facts: FactsView, moves: number }} Content */

/** Fires `change`, and `full`, `newer` or `blocked` when something cannot be kept. */
export const libraryEvents = new EventTarget();

/** @type {Map<string, { entry: Entry, sgf: string }>} */
const unsaved = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let opening;

export const hasUnsaved = () => unsaved.size > 0;

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

/** @returns {Promise<Entry[]>} The last changed first. */
export async function listEntries() {
  const stored = await transact("readonly", (entries) => result(entries.getAll())).catch(() => []);
  const all = [
    ...stored.filter(({ id }) => !unsaved.has(id)),
    ...[...unsaved.values()].map((it) => it.entry),
  ];
  return all.sort((one, other) => other.changed - one.changed);
}

/**
 * @param {string} id
 * @returns {Promise<{ entry: Entry, sgf: string } | undefined>}
 */
export async function readEntry(id) {
  const [entry, sgf] = await transact("readonly", (entries, texts) =>
    Promise.all([result(entries.get(id)), result(texts.get(id))]),
  ).catch(() => []);
  return unsaved.get(id) ?? (entry && { entry, sgf });
}

/**
 * If another tab has changed the entry since `revision`, both versions are kept: this one gets a new id.
 * @param {Content} content
 * @param {string | null} revision
 * @returns {Promise<Entry>}
 */
export async function keepEntry({ id, sgf, facts, moves }, revision) {
  const entry = { id, revision: randomId(), changed: Date.now(), facts, moves };
  const wasSaved = !unsaved.has(id);
  try {
    await transact("readwrite", async (entries, texts) => {
      const [stored, text] = await Promise.all([result(entries.get(id)), result(texts.get(id))]);
      if (stored && text === sgf) return Object.assign(entry, stored);
      if (stored && stored.revision !== revision) entry.id = randomId();
      entries.put(entry);
      texts.put(sgf, entry.id);
    });
    unsaved.delete(id);
    navigator.storage?.persist?.().catch(() => {});
  } catch (error) {
    // It stands for the stored entry, whose revision a later try must still match.
    Object.assign(entry, { id, revision: revision ?? "" });
    unsaved.set(id, { entry, sgf });
    const name = error instanceof DOMException ? error.name : "";
    const kind = { QuotaExceededError: "full", VersionError: "newer" }[name] ?? "blocked";
    if (wasSaved) libraryEvents.dispatchEvent(new Event(kind));
  }
  libraryEvents.dispatchEvent(new Event("change"));
  return entry;
}

/** @param {string} id Its room goes to whatever could not be kept before. */
export async function removeEntry(id) {
  const wasUnsaved = unsaved.delete(id);
  const removal = transact("readwrite", async (...stores) => stores.forEach((store) => store.delete(id)));
  await (wasUnsaved ? removal.catch(() => {}) : removal);
  for (const { entry, sgf } of [...unsaved.values()]) await keepEntry({ ...entry, sgf }, entry.revision);
  libraryEvents.dispatchEvent(new Event("change"));
}

/**
 * Settles once all of `work` is stored, or none of it.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, texts: IDBObjectStore) => Promise<Result>} work
 */
async function transact(mode, work) {
  const transaction = (await (opening ??= open())).transaction(STORES, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1]));
  const whole = working.catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([whole, ended]))[0];
}

async function open() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(STORES[0], { keyPath: "id" });
    request.result.createObjectStore(STORES[1]);
  };
  const database = await result(request);
  // A later release must be able to upgrade it while this tab is open.
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
