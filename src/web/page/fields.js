// The fields for a rule and a size, which play and study both have.

/** @import { Rule } from "./types.js" */
import { find, make, onChange } from "./dom.js";

/** @type {Rule[]} */
const RULES = ["caro", "freestyle", "standard", "caro-exact", "renju"];

/**
 * @param {string} id An empty `select`.
 * @param {(rule: Rule) => void} change
 * @returns {(rule: Rule) => void} Shows a rule in the field.
 */
export function ruleField(id, change) {
  const list = find(id, HTMLSelectElement);
  list.append(...RULES.map((value) => make("option", { value, "data-text": `rule.${value}` })));
  onChange(id, change);
  return (rule) => {
    list.value = rule;
  };
}

/**
 * @param {string} id An empty `form`.
 * @param {(size: string) => void} change
 * @returns {(size: { width: number, height: number }) => void} Shows a size in the field.
 */
export function sizeField(id, change) {
  const form = find(id);
  const sides = ["width", "height"].map((label) =>
    make("input", { type: "number", min: 5, max: 32, required: "", "data-label": label }),
  );
  form.append(make("span", { "data-text": "size" }), ...sides, make("button", { "data-text": "apply" }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change(sides.map((side) => side.valueAsNumber).join("x"));
  });
  return ({ width, height }) => {
    // A redraw must not overwrite what the user is typing.
    if (form.contains(document.activeElement)) return;
    [sides[0].valueAsNumber, sides[1].valueAsNumber] = [width, height];
  };
}
