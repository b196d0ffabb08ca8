// Opening, pasting and saving games.

/** @import { ExportFormat, PositionQuery, StudyView } from "../types.js" */
import { numbering } from "../board/points.js";
import { find, make, onChange, onClick } from "../dom.js";
import { ask } from "../engine/ask.js";
import { say } from "../language.js";
import { copyLink, showError, showToast } from "../notices.js";

/** One byte over the engine's limit: enough for it to refuse a huge file, without sending it all. */
const MAX_BYTES = (8 << 20) + 1;
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {() => StudyView | undefined} currentView
 * @param {(position: PositionQuery) => void} show
 */
export function connectFiles(currentView, show) {
  let lastOpened = new Blob();
  /**
   * @param {Blob} file
   * @param {number} number Which of its games, from 1.
   */
  const open = async (file, number) => {
    const board = currentView()?.board;
    if (!board) return;
    const assumed = { size: `${board.width}x${board.height}`, rule: board.rule, ...numbering };
    const bytes = await toBase64(file.slice(0, MAX_BYTES));
    const opened = await ask("open", { bytes, index: number - 1, ...assumed });
    const { position, games, statesRule, lossyEncoding } = opened;
    lastOpened = file;
    find("game-choice").hidden = games < 2;
    find("game-count").textContent = say("gameOf", { games });
    Object.assign(find("game-number", HTMLInputElement), { max: games, value: number });
    const notes = [];
    if (!statesRule) notes.push(say("ruleAssumed", { rule: say(`rule.${board.rule}`) }));
    if (lossyEncoding) notes.push(say("charactersLost", { encoding: lossyEncoding }));
    if (notes.length) showToast(notes.join(" "));
    show(position);
  };
  onClick("open-file", () => find("file").click());
  onChange("file", async (_, field) => {
    if (field.files?.length) await open(field.files[0], 1).catch(showError);
    // So that the same file can be chosen again.
    field.value = "";
  });
  // Pasted text is sent as UTF-8. The byte order mark overrides any encoding that an SGF declares.
  const pasted = () => new Blob([BYTE_ORDER_MARK, find("pasted", HTMLTextAreaElement).value]);
  onClick("open-pasted", () => open(pasted(), 1).catch(showError));
  onChange("game-number", (_, field) => {
    if (field.reportValidity()) open(lastOpened, field.valueAsNumber || 1).catch(showError);
  });
  /** @param {ExportFormat} format */
  const save = async (format) => {
    const position = currentView()?.position;
    if (position) download(`fivestone.${format}`, await ask("export", { position, format }));
  };
  onClick("save-sgf", () => save("sgf").catch(showError));
  onClick("save-psq", () => save("psq").catch(showError));
  onClick("copy-study-link", () => copyLink("study-link"));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
