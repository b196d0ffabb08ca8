// Shows a long list a page at a time.

import { find, make, makeButton } from "./dom.js";

const PAGE_LENGTH = 50;

export class Pager {
  page = 0;
  #bar;
  #place = make("span", { class: "note" });

  /**
   * @param {string} id An empty element, for its buttons.
   * @param {() => void} redraw
   */
  constructor(id, redraw) {
    /** @type {(sign: string, label: string, step: number) => Node} */
    const button = (sign, label, step) => {
      const made = makeButton(() => {
        this.page += step;
        redraw();
      }, sign);
      made.dataset.label = label;
      return made;
    };
    this.#bar = find(id);
    this.#bar.append(button("‹", "earlierPage", -1), this.#place, button("›", "laterPage", 1));
  }

  /** @param {number} index Turns to the page of that item. */
  turnTo(index) {
    this.page = Math.floor(index / PAGE_LENGTH);
  }

  /**
   * @template Item
   * @param {Item[]} items
   * @returns {Item[]} Those on the page.
   */
  select(items) {
    const pages = Math.ceil(items.length / PAGE_LENGTH);
    this.page = Math.max(0, Math.min(this.page, pages - 1));
    this.#bar.hidden = pages < 2;
    this.#place.textContent = `${this.page + 1} / ${pages}`;
    return items.slice(this.page * PAGE_LENGTH, (this.page + 1) * PAGE_LENGTH);
  }
}
