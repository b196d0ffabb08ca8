// The study on the analysis board: its requests, its undo, and where it is kept.
//
// A study joins the library with its first edit. Each tab also has a copy of the one that it shows,
// which is written at once, and so outlasts a reload that comes before the library has answered.

/** @import { Edit, PositionQuery, StudyRequest, StudyView, Way } from "../types.js" */
import { configuration } from "../configuration.js";
import { ask } from "../engine/ask.js";
import { makeQueue } from "../engine/queue.js";
import { mayPass } from "../engine/refusal.js";
import { Task } from "../engine/tasks.js";
import { isUnsaved, keepEntry, readEntry } from "../library/store.js";
import { showBanner, showError } from "../notices.js";
import { randomId } from "../random.js";
import { tabStorage } from "../storage.js";

const KEY = "study";
const DRAFT_KEY = "comment";
const VERSION = 1;
/** In characters. A longer study goes into the library at once, since a tab's storage is small. */
const MAX_TAB_COPY = 400_000;
const MAX_UNDO_CHARACTERS = 50_000_000;

/** @typedef {{ id: string, sgf: string, node: number }} Study */
/** @typedef {Pick<StudyRequest, "node" | "way" | "edit">} Command */

const queue = makeQueue();
const drafting = new Task();
/** @type {Map<string, string>} By id: the library's revision that this tab knows. */
const revisions = new Map();
/** @type {{ undo: Study[], redo: Study[] }} */
const steps = { undo: [], redo: [] };
/** Whether the last change was to the comment that is shown. Typing on is then the same edit. */
let isCommenting = false;

export const state = {
  /** @type {Study | undefined} */
  study: undefined,
  /** @type {StudyView | undefined} */
  view: undefined,
  hasUnkeptEdits: false,
  /** A comment that has been typed, and that the study does not hold yet. */
  draft: tabStorage.get(DRAFT_KEY),
  /** Whether the engine could not be reached for it. */
  isDraftStuck: false,
  /** @type {number | null} After how many moves the line begins that the user asked to see. */
  lineStart: null,
  onChange: () => {},
  /** Called when the user has put another study on the board. */
  onOpen: () => {},
  get isKept() {
    return revisions.has(this.study?.id ?? "");
  },
};

/** @param {"undo" | "redo"} direction */
export const mayStep = (direction) => steps[direction].length > 0;

/** @param {Way} way */
export const go = (way) => submit({ way });

/** @param {Edit} edit */
export const edit = (edit) => submit({ edit });

/**
 * @param {Command} command
 * @param {number} [lineStart]
 */
export function submit(command, lineStart) {
  // A node's number holds only for the text that the list was drawn from.
  const listed = state.study?.sgf;
  const isStale = () => command.node !== undefined && state.study?.sgf !== listed && !isCommenting;
  return run(async () => isStale() || apply(command, lineStart));
}

/** @param {string} text The comment of the node that is shown. No other work comes before it is saved. */
export function typeComment(text) {
  setDraft(text);
  if (!drafting.isRunning) drafting.run(() => queue(saveDraft));
}

/** Settles once all earlier work has been done, or has failed. */
export const settle = () => run(async () => {});

/** @param {string | null} text */
function setDraft(text) {
  state.draft = text;
  tabStorage.set(DRAFT_KEY, text);
}

async function saveDraft() {
  try {
    while (state.draft !== null && state.study) {
      const comment = state.draft;
      await apply({ edit: { comment } });
      if (state.draft === comment) setDraft(null);
    }
  } catch (error) {
    if (!mayPass(error)) setDraft(null);
    throw error;
  } finally {
    const wasStuck = state.isDraftStuck;
    state.isDraftStuck = state.draft !== null && Boolean(state.study);
    if (wasStuck !== state.isDraftStuck) state.onChange();
  }
}

/**
 * @param {Command} fields
 * @param {number} [lineStart]
 */
async function apply(fields, lineStart) {
  const before = state.study;
  if (!before) return;
  const { sgf, view } = await ask("study", { sgf: before.sgf, node: before.node, ...fields });
  const isComment = typeof fields.edit === "object" && "comment" in fields.edit;
  if (sgf !== null && !(isComment && isCommenting)) remember(before);
  isCommenting = isComment && (isCommenting || sgf !== null);
  const staysInLine =
    (fields.way === "back" || fields.way === "forward") && view.board.ply >= (state.lineStart ?? 0);
  state.lineStart = lineStart ?? (staysInLine ? state.lineStart : null);
  await show({ id: before.id, sgf: sgf ?? before.sgf, node: view.node }, view, sgf !== null);
}

/** @param {"undo" | "redo"} direction */
export function step(direction) {
  return run(async () => {
    const [now, next] = [state.study, steps[direction].at(-1)];
    if (!now || !next) return;
    const { view } = await ask("study", { sgf: next.sgf, node: next.node });
    steps[direction].pop();
    steps[direction === "undo" ? "redo" : "undo"].push(now);
    [isCommenting, state.lineStart] = [false, null];
    await show(next, view, next.id === now.id);
  });
}

/**
 * Starts a study. The one before it stays in the library, and Undo returns to it.
 * @param {StudyRequest} request
 * @param {string} [id] Its entry in the library, which is opened instead if it exists.
 */
export function openStudy(request, id) {
  return run(async () => (id && (await loadKept(id))) || load(request, id ?? randomId()));
}

/** @param {string} id */
export async function openKept(id) {
  if (await run(() => loadKept(id))) state.onOpen();
}

/**
 * Shows a study that this tab has shown before.
 * @param {string | undefined} id
 * @returns {Promise<boolean>} Whether it is still to be had.
 */
export function returnTo(id) {
  return run(async () => {
    if (!id || (await loadKept(id))) return Boolean(id);
    const step = [...steps.undo].reverse().find((step) => step.id === id);
    if (step) await load({ sgf: step.sgf, node: step.node }, id);
    return Boolean(step);
  });
}

/**
 * Shows this tab's study again.
 * @param {PositionQuery} link If it is not empty, it must be that of the study.
 * @returns {Promise<boolean>} Whether there was such a study.
 */
export function resume(link) {
  return run(async () => {
    if (state.view) return link === "" || link === state.view.link;
    const copy = readTabCopy();
    if (!copy) return false;
    const kept = await readEntry(copy.id);
    const usesCopy = copy.sgf !== null && (copy.hasUnkeptEdits || !kept);
    const sgf = usesCopy ? copy.sgf : kept?.sgf;
    if (!sgf) return false;
    if (kept) revisions.set(copy.id, usesCopy ? copy.revision : kept.entry.revision);
    const { view } = await ask("study", { sgf, node: copy.node });
    const isWanted = link === "" || link === copy.link;
    await show({ id: copy.id, sgf, node: view.node }, view, usesCopy && copy.hasUnkeptEdits, isWanted);
    if (state.draft !== null) typeComment(state.draft);
    return isWanted;
  });
}

/** Puts the study into the library as it is. */
export function keep() {
  return run(async () => state.study && state.view && show(state.study, state.view, true));
}

/**
 * @param {string} id
 * @param {string} title
 */
export function rename(id, title) {
  if (id === state.study?.id) return edit({ title });
  return run(async () => {
    const kept = await readEntry(id);
    if (!kept) return;
    const { sgf, view } = await ask("study", { sgf: kept.sgf, edit: { title } });
    dropSteps(id);
    await keepEntry({ ...kept.entry, sgf: sgf ?? kept.sgf, facts: view.facts }, kept.entry.revision);
  });
}

/** @param {string} id An entry that the library no longer has. */
export function forgetKept(id) {
  revisions.delete(id);
  if (id === state.study?.id) state.hasUnkeptEdits = false;
  writeTabCopy();
  state.onChange();
}

/**
 * Runs `work` after all earlier work, and shows any error.
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} False if it failed, or returned false.
 */
function run(work) {
  return queue(() => saveDraft().then(work)).then(
    (result) => result !== false,
    (error) => {
      showError(error);
      state.onChange();
      return false;
    },
  );
}

/** @param {string} id */
async function loadKept(id) {
  const kept = await readEntry(id);
  if (!kept) return false;
  if (id === state.study?.id && kept.sgf === state.study.sgf) {
    revisions.set(id, kept.entry.revision);
    state.onChange();
    return true;
  }
  await load({ sgf: kept.sgf }, id, kept.entry.revision);
  return true;
}

/**
 * @param {StudyRequest} request
 * @param {string} id
 * @param {string} [revision]
 */
async function load(request, id, revision) {
  const { sgf: written, view } = await ask("study", request);
  const sgf = written ?? ("sgf" in request ? request.sgf : "");
  if (state.study) remember(state.study);
  else setDraft(null);
  dropSteps(id);
  if (revision !== undefined) revisions.set(id, revision);
  [isCommenting, state.lineStart] = [false, null];
  await show({ id, sgf, node: view.node }, view, revision === undefined && sgf.length > MAX_TAB_COPY);
}

/**
 * @param {Study} study
 * @param {StudyView} view
 * @param {boolean} isChanged Whether the library is to get it.
 */
async function show(study, view, isChanged, isDrawn = true) {
  const keeps = isChanged && !configuration.watchesMatch;
  Object.assign(state, { study, view, hasUnkeptEdits: keeps || isUnsaved(study.id) });
  writeTabCopy();
  if (isDrawn) state.onChange();
  if (!keeps) return;
  const content = { id: study.id, sgf: study.sgf, facts: view.facts, moves: view.gamePlies };
  const { id, revision } = await keepEntry(content, revisions.get(study.id) ?? null);
  if (id !== study.id) {
    showBanner("keptTwice", undefined, true);
    for (const step of [...steps.undo, ...steps.redo]) if (step.id === study.id) step.id = id;
    study.id = id;
  }
  revisions.set(id, revision);
  state.hasUnkeptEdits = isUnsaved(id);
  writeTabCopy();
  if (isDrawn) state.onChange();
}

/** @param {Study} study */
function remember(study) {
  steps.undo.push({ ...study });
  steps.redo.length = 0;
  let characters = steps.undo.reduce((sum, { sgf }) => sum + sgf.length, 0);
  while (characters > MAX_UNDO_CHARACTERS) characters -= steps.undo.shift()?.sgf.length ?? Infinity;
}

/** @param {string} id A study that has changed outside these steps, which must not overwrite it. */
function dropSteps(id) {
  steps.undo = steps.undo.filter((step) => step.id !== id);
  steps.redo = steps.redo.filter((step) => step.id !== id);
}

function writeTabCopy() {
  const { study, view, hasUnkeptEdits } = state;
  if (!study || !view) return;
  const sgf = study.sgf.length > MAX_TAB_COPY ? null : study.sgf;
  const revision = revisions.get(study.id) ?? "";
  const copy = { version: VERSION, ...study, sgf, link: view.link, revision, hasUnkeptEdits };
  tabStorage.set(KEY, JSON.stringify(copy));
}

/** @returns {{ id: string, sgf: string | null, node: number, link: string, revision: string, hasUnkeptEdits: boolean } | undefined} */
function readTabCopy() {
  try {
    const copy = JSON.parse(tabStorage.get(KEY) ?? "");
    return copy.version === VERSION ? copy : undefined;
  } catch {
    return undefined;
  }
}
