// The page's words, in the user's language.

import { translateCause } from "./languages/causes.js";
import { english } from "./languages/english.js";
import { vietnamese } from "./languages/vietnamese.js";
import { getPreference, setPreference } from "./storage.js";

/** @typedef {keyof typeof english} Phrase */

const preferred = [getPreference("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
let language = preferred.find((code) => code === "en" || code === "vi") ?? "en";

/**
 * The text of a phrase in the user's language.
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [values] They replace the phrase's `{names}`.
 */
export function say(phrase, values = {}) {
  const words = (language === "vi" ? vietnamese : english)[phrase];
  return words.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} cause The cause of an error, in the engine's English. */
export function sayCause(cause) {
  return language === "vi" ? translateCause(cause) : cause;
}

/**
 * @param {string} key
 * @returns {key is Phrase}
 */
export function isPhrase(key) {
  return Object.hasOwn(english, key);
}

/** @param {Element} element Gets the phrases that its `data-text` and `data-label` name. */
export function translate(element) {
  const [text, label] = ["data-text", "data-label"].map((name) => element.getAttribute(name) ?? "");
  if (isPhrase(text)) element.textContent = say(text);
  if (!isPhrase(label)) return;
  element.setAttribute("aria-label", say(label));
  if (element instanceof HTMLTextAreaElement) element.placeholder = say(label);
  if (element instanceof HTMLButtonElement) element.title = say(label);
}

export function translatePage() {
  document.documentElement.lang = language;
  document.title = say("title");
  document.querySelectorAll("[data-text], [data-label]").forEach(translate);
}

export function switchLanguage() {
  language = language === "vi" ? "en" : "vi";
  setPreference("language", language);
  translatePage();
}
