// Ways to tell or ask the user something.

/** @import { Phrase } from "./language.js" */
import { find, make, onClick } from "./dom.js";
import { isRefusal, mayPass, RefusalError } from "./engine/refusal.js";
import { isPhrase, say, sayCause, translate } from "./language.js";

const ANNOUNCEMENTS_KEPT = 8;
const dialog = find("question", HTMLDialogElement);
/** @type {Set<Phrase>} */
const bannersShown = new Set();
let toastTimer = 0;
/** Whether the toast waits for the user, and not for its timer. */
let isToastHeld = false;

onClick("yes", () => dialog.close("yes"));
onClick("no", () => dialog.close());
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => isToastHeld && showToast(""), { capture: true });
}

/** @param {string} text Only a screen reader presents it. */
export function announce(text) {
  const log = find("announcer");
  log.append(make("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {string} text It stays for as long as it takes to read. */
export function showToast(text) {
  isToastHeld = false;
  find("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => find("toast").replaceChildren(), 2000 + 60 * text.length);
}

/** @param {string} text It stays until the user next clicks or types. */
export function showMessage(text) {
  showToast(text);
  clearTimeout(toastTimer);
  isToastHeld = true;
}

/**
 * Shows a phrase until it is dismissed.
 * @param {Phrase} phrase
 * @param {[Phrase, () => void]} [button]
 * @param {boolean} mayRecur Whether it may be shown again after that.
 */
export function showBanner(phrase, [label, action] = ["dismiss", () => {}], mayRecur = false) {
  if (bannersShown.has(phrase)) return;
  bannersShown.add(phrase);
  const parts = [make("span", { "data-text": phrase }), make("button", { "data-text": label })];
  const banner = make("div", { class: "banner" }, ...parts);
  parts.forEach(translate);
  parts[1].addEventListener("click", () => {
    banner.remove();
    if (mayRecur) bannersShown.delete(phrase);
    action();
  });
  find("banners").append(banner);
}

/** @param {unknown} error */
export function describeError(error) {
  /** @type {Phrase} Its type makes sure that every code has one. A later server may send others. */
  const phrase = `refusal.${error instanceof RefusalError ? error.code : "broken"}`;
  const cause = error instanceof Error ? error.message : String(error);
  return say(isPhrase(phrase) ? phrase : "refusal.broken", { cause: sayCause(cause) });
}

/** @param {unknown} error One that may pass by itself fades, and any other stays until it is read. */
export function showError(error) {
  const fades = mayPass(error) || isRefusal(error, "too-fast", "too-many-connections", "full");
  (fades ? showToast : showMessage)(describeError(error));
}

/** @param {unknown} error Why something that the user did has had no effect. */
export function showFailure(error) {
  showMessage(mayPass(error) ? say("notSent", { cause: describeError(error) }) : describeError(error));
}

/**
 * @param {Phrase} question
 * @param {Phrase} yes
 * @param {{ no?: Phrase, values?: Record<string, string> }} [more] The values are the question's.
 * @returns {Promise<boolean>}
 */
export function confirm(question, yes, { no = "cancel", values } = {}) {
  find("question-text").textContent = say(question, values);
  find("yes").textContent = say(yes);
  find("no").textContent = say(no);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Closes a question that no longer applies, as if it were declined. */
export function dropQuestion() {
  dialog.close("");
}

/** @param {string} id The field that has the link. */
export async function copyLink(id) {
  const field = find(id, HTMLInputElement);
  field.select();
  // `navigator.clipboard` needs HTTPS. Without it, `execCommand` copies the selection.
  const writing = navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  showToast(say(((await writing) ?? document.execCommand("copy")) ? "copied" : "copyByHand"));
}
