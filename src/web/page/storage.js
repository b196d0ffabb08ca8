// The browser's storage. If that is blocked, values are kept in memory until the page closes.

const PREFIX = "fivestone.";
const PREFERENCES_VERSION = 1;

/** Fires `blocked` when something cannot be kept. */
export const storageEvents = new EventTarget();

class SafeStorage {
  /** @type {Map<string, string | null>} */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open A function, since even naming blocked storage throws. */
  constructor(open) {
    this.#open = open;
  }

  /** @param {string} key */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return this.#open().getItem(PREFIX + key);
    } catch {
      storageEvents.dispatchEvent(new Event("blocked"));
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  set(key, value) {
    try {
      if (value === null) this.#open().removeItem(PREFIX + key);
      else this.#open().setItem(PREFIX + key, value);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
      storageEvents.dispatchEvent(new Event("blocked"));
    }
  }
}

export const browserStorage = new SafeStorage(() => localStorage);
export const tabStorage = new SafeStorage(() => sessionStorage);

/** @typedef {"language" | "theme" | "secret" | "room" | "rows"} Preference */

/** @returns {Record<string, unknown>} */
function preferences() {
  try {
    return { ...JSON.parse(browserStorage.get("preferences") ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {Preference} name */
export function getPreference(name) {
  const value = preferences()[name];
  return typeof value === "string" ? value : null;
}

/**
 * Keeps any keys that a later release has added.
 * @param {Preference} name
 * @param {string | null} value
 */
export function setPreference(name, value) {
  const changed = { version: PREFERENCES_VERSION, ...preferences(), [name]: value };
  browserStorage.set("preferences", JSON.stringify(changed));
}
