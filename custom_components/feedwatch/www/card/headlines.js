/** The items view: a list, or with `rotate_seconds` one headline at a time. */

/** @import { Context, Item } from "../types.js" */
/** @import { ItemRow } from "../shared/item-row.js" */

import { each } from "../shared/dom.js";
import { rowsOf } from "../shared/item-list.js";
import { classMap, html } from "../vendor/lit.js";

export class Headlines {
  /** @type {ItemRow[]} */
  rows = [];
  /** @type {ItemRow | undefined} */
  #current;
  /** @type {WeakSet<ItemRow>} */
  #hadTurn = new WeakSet();

  /** @type {(context: Context, items: Item[]) => object} */
  render(context, items) {
    const rotating = context.options.rotate_seconds;
    this.rows = rowsOf(items, this.rows, (row) => row.open);
    if (!this.rows.some((row) => row === this.#current)) this.#showNext();
    return html`
      <ul class="items ${classMap({ rotating })}">
        ${each(this.rows, (row) => row.render(context, row === this.#current))}
      </ul>`;
  }

  /** Moves on, unless somebody is reading. */
  rotate() {
    if (!this.#current?.open) this.#showNext();
  }

  /** The newest that has not had its turn, so that a new item comes next. */
  #showNext() {
    if (this.rows.every((row) => this.#hadTurn.has(row))) this.#hadTurn = new WeakSet();
    this.#current = this.rows.find((row) => !this.#hadTurn.has(row));
    if (this.#current) this.#hadTurn.add(this.#current);
  }
}
