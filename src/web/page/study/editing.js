// The tools under the list of moves: promote, delete, comment and undo.

/** @import { Glyph, StudyView } from "../types.js" */
import { enable, find, onChange, onClick } from "../dom.js";
import { edit, keep, mayStep, state, step, typeComment } from "./state.js";

const field = find("comment", HTMLTextAreaElement);

onClick("promote", () => edit("promote"));
onClick("make-main-line", () => edit("make-main-line"));
onClick("delete-move", () => edit("delete"));
onClick("undo-edit", () => step("undo"));
onClick("redo-edit", () => step("redo"));
onClick("keep", keep);
onChange("glyph", (/** @type {Glyph | ""} */ glyph) => edit({ glyph: glyph || null }));
field.addEventListener("input", () => typeComment(field.value));

/** @param {StudyView} view */
export function drawEditing({ node, branchPly, comment, glyph }) {
  enable("promote", branchPly !== null);
  enable("make-main-line", branchPly !== null);
  enable("delete-move", node !== 0);
  enable("undo-edit", mayStep("undo"));
  enable("redo-edit", mayStep("redo"));
  find("keep").hidden = state.isKept || state.hasUnkeptEdits;
  Object.assign(find("glyph", HTMLSelectElement), { value: glyph ?? "", disabled: node === 0 });
  if (field.value !== (state.draft ?? comment)) field.value = state.draft ?? comment;
  find("draft-unsaved").hidden = !state.isDraftStuck;
}
