// The tools under the list of moves: promote, delete, comment and undo.

/** @import { Glyph, StudyView } from "../types.js" */
import { enable, find, onChange, onClick } from "../dom.js";
import { edit, keep, mayStep, state, step, submit } from "./state.js";

const field = find("comment", HTMLTextAreaElement);
/** @type {string | null} What was typed last, until its request is made. */
let waiting = null;
/** @type {string | null} The study and node of a text that the study does not hold yet. */
let unsentFor = null;

const place = () => `${state.study?.id} ${state.study?.node}`;

onClick("promote", () => edit("promote"));
onClick("make-main-line", () => edit("make-main-line"));
onClick("delete-move", () => edit("delete"));
onClick("undo-edit", () => step("undo"));
onClick("redo-edit", () => step("redo"));
onClick("keep", keep);
onChange("glyph", (/** @type {Glyph | ""} */ glyph) => edit({ glyph: glyph || null }));
field.addEventListener("input", async () => {
  const isQueued = waiting !== null;
  [waiting, unsentFor] = [field.value, place()];
  if (isQueued) return;
  const isSent = await submit(() => {
    const comment = waiting ?? "";
    waiting = null;
    return { edit: { comment } };
  });
  if (isSent && waiting === null) unsentFor = null;
});

/** @param {StudyView} view */
export function drawEditing({ node, branchPly, comment, glyph }) {
  enable("promote", branchPly !== null);
  enable("make-main-line", branchPly !== null);
  enable("delete-move", node !== 0);
  enable("undo-edit", mayStep("undo"));
  enable("redo-edit", mayStep("redo"));
  find("keep").hidden = state.isKept || state.hasUnkeptEdits;
  Object.assign(find("glyph", HTMLSelectElement), { value: glyph ?? "", disabled: node === 0 });
  if (unsentFor !== place() && field.value !== comment) field.value = comment;
}
