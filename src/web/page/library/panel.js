// The list of the library, and its export.

/** @import { Entry } from "./store.js" */
import { find, make, makeButton, markCurrent, onClick } from "../dom.js";
import { download } from "../download.js";
import { say } from "../language.js";
import { confirm, showBanner, showError, showMessage } from "../notices.js";
import { Pager } from "../pager.js";
import { describeGame, titleOf } from "../study/facts.js";
import { forgetKept, openKept, rename, settle, state } from "../study/state.js";
import { hasUnsaved, isUnsaved, libraryEvents, listEntries, readEntry, removeEntry } from "./store.js";

const panel = find("library", HTMLDetailsElement);
const pager = new Pager("library-pages", drawLibrary);
/** @type {Entry[]} */
let entries = [];
let drawnFrom = "";

panel.addEventListener("toggle", refresh);
libraryEvents.addEventListener("change", refresh);
// Another tab may have changed it.
addEventListener("focus", refresh);
for (const kind of /** @type {const} */ (["full", "newer", "blocked"])) {
  libraryEvents.addEventListener(kind, () => {
    showBanner(`library.${kind}`, ["exportLibrary", exportAll], true);
    showMessage(say(`library.${kind}`));
  });
}
addEventListener("beforeunload", (event) => {
  if (state.isDraftStuck || (hasUnsaved() && state.hasUnkeptEdits)) event.preventDefault();
});
onClick("export-library", exportAll);

/** The SGF of each entry, the oldest first. */
export async function libraryTexts() {
  const texts = [];
  for (const { id } of (await listEntries()).reverse()) texts.push((await readEntry(id))?.sgf ?? "");
  return texts;
}

export function drawLibrary() {
  const shown = pager.select(entries);
  const key = JSON.stringify([shown, shown.map(({ id }) => isUnsaved(id)), document.documentElement.lang]);
  // A name that is being typed must not be drawn over.
  if (key !== drawnFrom && !find("entries").querySelector("input")) {
    drawnFrom = key;
    find("entries").replaceChildren(...shown.map(row));
  }
  for (const [index, item] of [...find("entries").children].entries()) {
    markCurrent(item, shown.at(index)?.id === state.study?.id);
  }
  find("library-empty").hidden = entries.length > 0;
  find("export-library").hidden = entries.length === 0;
}

async function refresh() {
  if (!panel.open) return;
  entries = await listEntries();
  drawLibrary();
}

async function exportAll() {
  await settle();
  download("fivestone-library.sgf", (await libraryTexts()).join(""));
}

/** @param {Entry} entry */
function row(entry) {
  const { id, facts, moves, changed } = entry;
  const date = new Date(changed).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = [describeGame(facts, moves), isUnsaved(id) ? say("notKept") : date].join(" · ");
  const open = makeButton(() => openKept(id), make("b", {}, titleOf(facts)), " ", make("small", {}, about));
  const item = make("li", {}, open);
  /** @type {(sign: string, label: string, action: () => unknown) => Node} */
  const tool = (sign, label, action) =>
    Object.assign(make("button", { class: "plain", title: label, "aria-label": label }, sign), {
      onclick: action,
    });
  item.append(
    tool("✎", say("rename", { title: titleOf(facts) }), () => askForName(entry, item)),
    tool("✕", say("remove", { title: titleOf(facts) }), () => remove(id).catch(showError)),
  );
  return item;
}

/**
 * @param {Entry} entry
 * @param {HTMLElement} item
 */
function askForName({ id, facts }, item) {
  const field = make("input", { value: facts.title, maxlength: 200, "aria-label": say("name") });
  field.onkeydown = ({ key }) => {
    if (key === "Escape") field.value = facts.title;
    if (key === "Escape" || key === "Enter") field.blur();
  };
  field.onblur = async () => {
    field.onblur = null;
    if (field.value !== facts.title) await rename(id, field.value);
    field.remove();
    drawnFrom = "";
    await refresh();
  };
  item.replaceChildren(field);
  field.select();
}

/** @param {string} id */
async function remove(id) {
  if (!(await confirm("confirmRemove", "delete"))) return;
  await removeEntry(id);
  forgetKept(id);
}
