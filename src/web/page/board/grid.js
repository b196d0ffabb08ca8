// Draws the board's cells, and lets a finger or the keyboard pick one.

/** @import { BoardView, Point } from "../types.js" */
import { find, make } from "../dom.js";
import { say } from "../language.js";
import { drawMark, drawStrike } from "./marks.js";
import { coordinates, labels, markAt, nameOf, numbering } from "./points.js";

/** @typedef {{ kind: "suggested" | "tried" | "rejected" | "labelled" | "sent", text: string }} Note */

/**
 * @typedef {object} Scene
 * @property {BoardView} board
 * @property {Map<Point, Note>} [notes]
 * @property {boolean} mayPlay
 * @property {boolean} tapTwice
 * @property {(point: Point) => void} onPick
 */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

export class Grid {
  /** @type {Point | null} The first of two taps. */
  preview = null;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<Point, { element: HTMLElement, content: string }>} */
  #cells = new Map();
  #cursor = "";
  #rows = "";
  #onPreview;

  /** @param {() => void} onPreview */
  constructor(onPreview) {
    this.#onPreview = onPreview;
    /** @type {(type: string, action: (point: Point) => void) => void} */
    const onCell = (type, action) =>
      find("cells").addEventListener(type, ({ target }) => {
        if (target instanceof HTMLElement && target.dataset.point) action(target.dataset.point);
      });
    onCell("click", (point) => this.#tap(point));
    // A screen reader moves the focus by itself.
    onCell("focusin", (point) => this.#moveCursor(point));
    find("cells").addEventListener("keydown", (event) => this.#onKey(event));
    // Container units would do this, from Chrome 105.
    new ResizeObserver(([{ contentRect }]) =>
      find("cells").style.setProperty("--width", `${contentRect.width}px`),
    ).observe(find("board"));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const [old, { board }] = [this.#scene?.board, scene];
    this.#scene = scene;
    const isResized = old?.width !== board.width || old.height !== board.height;
    if (isResized || this.#rows !== numbering.rows) this.#createCells(board);
    this.#rows = numbering.rows;
    if (isResized || old?.ply !== board.ply || !scene.mayPlay || !scene.tapTwice) this.preview = null;
    find("cells").classList.toggle("playable", scene.mayPlay);
    const fresh = old?.ply === board.ply - 1 ? board.last : null;
    for (const point of this.#cells.keys()) this.#drawCell(scene, point, point === fresh);
    if (JSON.stringify([old?.row, old?.voidRows]) !== JSON.stringify([board.row, board.voidRows])) {
      const strikes = board.voidRows.map(({ row }) => drawStrike(row, "void"));
      if (board.row.length) strikes.push(drawStrike(board.row, "winning"));
      find("strike", SVGSVGElement).replaceChildren(...strikes);
    }
  }

  /** @param {BoardView} board */
  #createCells({ width, height }) {
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => `${x},${y}`),
    );
    this.#cells.clear();
    /** @param {Point} point */
    const cell = (point) => {
      const element = make("div", { role: "gridcell", tabindex: -1, "data-point": point });
      this.#cells.set(point, { element, content: "" });
      return element;
    };
    find("cells").replaceChildren(...rows.map((row) => make("div", { role: "row" }, ...row.map(cell))));
    /** @type {(point: Point, axis: number) => Node} */
    const label = (point, axis) => make("span", {}, labels(point, { width, height })[axis]);
    find("columns").replaceChildren(...rows[0].map((point) => label(point, 0)));
    find("rows").replaceChildren(...rows.map(([point]) => label(point, 1)));
    document.body.style.setProperty("--columns", String(width));
    document.body.style.setProperty("--rows", String(height));
    find("strike", SVGSVGElement).setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    this.#moveCursor(`${width >> 1},${height >> 1}`);
  }

  /**
   * @param {Scene} scene
   * @param {Point} point
   * @param {boolean} isFresh
   */
  #drawCell({ board, notes }, point, isFresh) {
    const cell = this.#cells.get(point);
    if (!cell) return;
    const [mark, note] = [markAt(point, board), notes?.get(point)];
    const [isLast, isPreviewed] = [point === board.last, point === this.preview];
    const isForbidden = board.forbidden.includes(point);
    const state = mark ?? say(isForbidden ? "forbidden" : "empty");
    const label = [nameOf(point, board), state, isLast && say("lastMove"), note?.text];
    const classes = [
      "cell",
      isForbidden ? "forbidden" : !mark && "empty",
      isLast && "last",
      isPreviewed && "previewed",
      this.preview && isAligned(point, this.preview) && "aligned",
      note?.kind,
    ];
    updateAttribute(cell.element, "aria-label", label.filter(Boolean).join(", "));
    updateAttribute(cell.element, "class", classes.filter(Boolean).join(" "));

    const drawn = mark ?? (isPreviewed || note?.kind === "sent" ? board.toMove : undefined);
    const content = `${drawn} ${note?.text || ""}`;
    if (content === cell.content) return;
    cell.content = content;
    const drawing = drawn && drawMark(drawn, point);
    drawing?.classList.toggle("fresh", isFresh);
    cell.element.replaceChildren(drawing ?? "", note?.text ? make("b", {}, note.text) : "");
  }

  /** @param {Point} point */
  #tap(point) {
    const scene = this.#scene;
    if (!scene) return;
    const isFree = !markAt(point, scene.board) && !scene.board.forbidden.includes(point);
    if (scene.tapTwice && scene.mayPlay && isFree && point !== this.preview) this.#showPreview(point);
    else scene.onPick(point);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#scene || event.altKey || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(STEPS, event.key)) {
      const [[x, y], [dx, dy]] = [coordinates(this.#cursor), STEPS[event.key]];
      const { width, height } = this.#scene.board;
      this.#moveCursor(`${clampIndex(x + dx, width)},${clampIndex(y + dy, height)}`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") this.#scene.onPick(this.#cursor);
    else if (event.key === "Escape") this.#showPreview(null);
    else return;
    event.preventDefault();
  }

  /** @param {Point | null} point */
  #showPreview(point) {
    this.preview = point;
    this.#onPreview();
  }

  /** @param {Point} point It becomes the one cell that Tab stops at. */
  #moveCursor(point) {
    this.#cells.get(this.#cursor)?.element.setAttribute("tabindex", "-1");
    this.#cursor = point;
    const element = this.#cells.get(point)?.element;
    element?.setAttribute("tabindex", "0");
    return element;
  }
}

/**
 * The preview's row and column are tinted, since a finger hides the cell itself.
 * @param {Point} point
 * @param {Point} preview
 */
function isAligned(point, preview) {
  const other = coordinates(preview);
  return coordinates(point).some((value, axis) => value === other[axis]);
}

/**
 * @param {number} value
 * @param {number} length
 */
function clampIndex(value, length) {
  return Math.min(Math.max(value, 0), length - 1);
}

/**
 * Setting an attribute costs a new layout even when the value is the same.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function updateAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
