/** A list of items. Rows outlast snapshots, and with them the focus and what is open. */

/** @import { Context, Item } from "../types.js" */

import { arrange, element, hasFocus } from "./dom.js";
import { ItemRow } from "./item-row.js";
import { idOf } from "./player.js";
import { isOnScreen, keepInPlace } from "./scrolling.js";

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

export class ItemList {
  element = element("ul", { class: "items" });
  /** @type {ItemRow[]} */
  rows = [];
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {Item[]} items */
  render(items) {
    const { room } = this.#context;
    const open = this.rows.filter((row) => row.open).map((row) => row.element);
    const reading = open.filter(isOnScreen);
    const anchor = reading.find(hasFocus) ?? reading[0];
    if (open.length === 0) room.style.height = "";
    if (anchor) keepInPlace(anchor, room, () => this.#show(items));
    else this.#show(items);
  }

  /** @param {Item[]} items */
  #show(items) {
    const before = this.rows;
    const focused = before.findIndex((row) => hasFocus(row.element));
    const rows = this.#rowsOf(items);
    for (const row of before) {
      // On the page, an item that was just read is still there to go back to.
      const stays = row.open || (row.touched && this.#context.page);
      if (stays && !rows.includes(row)) putBack(row, before, rows);
    }
    this.rows = rows;
    for (const row of rows) row.render();
    arrange(
      this.element,
      rows.map((row) => row.element),
    );
    if (focused >= 0 && !hasFocus(this.element)) {
      const next = before.slice(focused).find((row) => rows.includes(row)) ?? rows.at(-1);
      next?.headline.focus({ preventScroll: true });
    }
  }

  /** @param {Item[]} items */
  #rowsOf(items) {
    const known = new Map(this.rows.map((row) => [idOf(row.item), row]));
    return items.map((item) => {
      const row = known.get(idOf(item)) ?? new ItemRow(this.#context, item);
      row.update(item);
      return row;
    });
  }
}
