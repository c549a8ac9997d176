/** The items view. Rows outlast snapshots, and with them focus, audio and what is open. */

/** @import { Context, Item, Snapshot } from "./types.js" */

import { arrange, element, hasFocus } from "./dom.js";
import { ItemRow } from "./item-row.js";

/** @param {Item} item */
const idOf = (item) => `${item.device_id} ${item.key}`;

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
  #rows = [];
  /** @type {Snapshot | undefined} */
  #snapshot;
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.element.addEventListener("play", (event) => this.#pauseOthers(event), { capture: true });
  }

  /** @param {Snapshot} snapshot */
  render(snapshot) {
    const before = this.#rows;
    const focused = before.findIndex((row) => hasFocus(row.element));
    const rows = this.#rowsOf(snapshot);
    for (const row of before) {
      if (row.open && !rows.includes(row)) putBack(row, before, rows);
    }
    this.#rows = rows;
    this.#snapshot = snapshot;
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

  /** @param {Snapshot} snapshot */
  #rowsOf(snapshot) {
    const known = new Map(this.#rows.map((row) => [idOf(row.item), row]));
    return (snapshot.items ?? []).map((item) => {
      const row = known.get(idOf(item)) ?? new ItemRow(this.#context, item);
      // A row that has marked its item knows better than the snapshot from before.
      if (snapshot !== this.#snapshot) row.item = item;
      return row;
    });
  }

  /** @param {Event} event */
  #pauseOthers(event) {
    for (const row of this.#rows) {
      if (!event.composedPath().includes(row.element)) row.pause();
    }
  }
}
