// The keys of the analysis board.

import { go, step } from "./state.js";

const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox])";
const TAKE_ARROWS = "select, [type=radio], [role=gridcell]";

/** @param {() => boolean} isActive */
export function connectKeys(isActive) {
  // A control that was only clicked has the focus too, but its user still means to step.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true), { capture: true });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, target, altKey, shiftKey } = event;
    if (["Tab", "ArrowUp", "ArrowDown"].includes(key)) wasClicked = false;
    const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    if (!isActive() || altKey || isIn(TEXT_FIELDS) || isIn("dialog *")) return;
    if (event.ctrlKey || event.metaKey) {
      if (key.toLowerCase() !== "z") return;
      step(shiftKey ? "redo" : "undo");
    } else if (!["ArrowLeft", "ArrowRight"].includes(key) || (isIn(TAKE_ARROWS) && !wasClicked)) return;
    else go(shiftKey ? "alternative" : key === "ArrowLeft" ? "back" : "forward");
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, { capture: true });
}
