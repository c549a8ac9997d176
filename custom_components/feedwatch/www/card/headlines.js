/** The items view: a list, or with `rotate_seconds` one headline at a time. */

/** @import { Context, Item } from "../types.js" */

import { each } from "../shared/dom.js";
import { ItemDetails } from "../shared/item-details.js";
import { ItemRow } from "../shared/item-row.js";
import { redraw } from "../shared/screen.js";
import { classMap, html } from "../vendor/lit.js";

/**
 * Puts a row that the snapshot no longer lists back among its neighbours.
 * @param {ItemRow} row
 * @param {ItemRow[]} before the rows as they were
 * @param {ItemRow[]} rows the rows to be
 */
function putBack(row, before, rows) {
  const place = rows.findIndex((other) =>
    before.includes(other)
      ? before.indexOf(other) > before.indexOf(row)
      : (other.item.time ?? "") <= (row.item.time ?? ""),
  );
  rows.splice(place < 0 ? rows.length : place, 0, row);
}

export class Headlines {
  /** @type {ItemRow[]} */
  rows = [];
  /** @type {Map<ItemRow, ItemDetails>} */
  #open = new Map();
  /** @type {ItemRow | undefined} */
  #current;
  /** @type {WeakSet<ItemRow>} */
  #hadTurn = new WeakSet();

  /** @type {(context: Context, items: Item[]) => object} */
  render(context, items) {
    const rotating = context.options.rotate_seconds;
    this.#take(items);
    if (!this.rows.some((row) => row === this.#current)) this.#showNext();
    return html`
      <ul class="items ${classMap({ rotating })}">
        ${each(this.rows, (row) => this.#renderRow(context, row))}
      </ul>`;
  }

  /**
   * An open row stays until it is closed.
   * @param {Item[]} items
   */
  #take(items) {
    const before = this.rows;
    const known = new Map(before.map((row) => [row.row_id, row]));
    this.rows = items.map((item) => known.get(item.row_id)?.update(item) ?? new ItemRow(item));
    for (const row of this.#open.keys()) {
      if (!this.rows.includes(row)) putBack(row, before, this.rows);
    }
  }

  /** @type {(context: Context, row: ItemRow) => object} */
  #renderRow(context, row) {
    const onClick = () => {
      if (!this.#open.delete(row)) {
        this.#open.set(row, new ItemDetails(context, row.item));
        row.opened(context);
      }
      redraw();
    };
    const details = this.#open.get(row)?.render(context, row);
    return row.render(context, { onClick, details, current: row === this.#current });
  }

  /** Moves on, unless somebody is reading. */
  rotate() {
    if (!this.#current || !this.#open.has(this.#current)) this.#showNext();
  }

  /** The newest that has not had its turn, so that a new item comes next. */
  #showNext() {
    if (this.rows.every((row) => this.#hadTurn.has(row))) this.#hadTurn = new WeakSet();
    this.#current = this.rows.find((row) => !this.#hadTurn.has(row));
    if (this.#current) this.#hadTurn.add(this.#current);
  }
}
