// Helpers for finding and making elements. None of them parses text as HTML.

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
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function makeButton(action, ...children) {
  return Object.assign(make("button", {}, ...children), { onclick: action });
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
 * Listens to a field, or to a group of radio buttons. The caller states which values they have.
 * @template {string} Value
 * @param {string} id
 * @param {(value: Value, field: HTMLInputElement) => unknown} action
 */
export function onChange(id, action) {
  find(id).addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    action(/** @type {Value} */ (field.value), field);
  });
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  find(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** A tap that was on its way lands within this time. */
const TAP_MILLISECONDS = 700;
/** @type {Map<string, { content: string, timer: number }>} By element. */
const guards = new Map();

/**
 * Shows buttons that the user has not asked for. They may appear under a finger, so whenever their
 * meaning changes, they take no taps for a moment.
 * @param {string} id The element that has the buttons.
 * @param {string} content It stands for their meaning. If it is empty, the element is hidden.
 */
export function reveal(id, content) {
  find(id).hidden = !content;
  if (guards.get(id)?.content === content) return;
  clearTimeout(guards.get(id)?.timer);
  /** @param {boolean} isEnabled */
  const enableAll = (isEnabled) => {
    for (const button of find(id).querySelectorAll("button")) enable(button.id, isEnabled);
  };
  enableAll(false);
  guards.set(id, { content, timer: setTimeout(enableAll, TAP_MILLISECONDS, true) });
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

/** @type {Map<string, string>} By element: the inputs of its last `rebuild`. */
const builtFrom = new Map();

/**
 * Replaces an element's children only if `inputs` changed, so that a child can keep the focus.
 * @param {string} id
 * @param {unknown[]} inputs
 * @param {() => Node[]} build
 */
export function rebuild(id, inputs, build) {
  const key = JSON.stringify([inputs, document.documentElement.lang]);
  if (builtFrom.get(id) !== key) find(id).replaceChildren(...build());
  builtFrom.set(id, key);
}
