// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {Kind} */ (/** @type {Element} */ (element));
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function makeSvg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  const button = find(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || action());
}

/**
 * For a field, or a group of radio buttons.
 * @param {string} id
 * @param {(field: HTMLInputElement) => unknown} action
 */
export function onChange(id, action) {
  find(id).addEventListener("change", (event) => action(/** @type {HTMLInputElement} */ (event.target)));
}

/**
 * Unlike a disabled button, this one keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  find(id).setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Checks one of a group of radio buttons, or none.
 * @param {string} id
 * @param {string} value
 */
export function choose(id, value) {
  for (const input of find(id).querySelectorAll("input")) input.checked = input.value === value;
}

/**
 * @param {Element} element
 * @param {boolean} isCurrent
 */
export function markCurrent(element, isCurrent) {
  if (isCurrent) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}
