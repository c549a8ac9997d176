/** A list of items. Rows outlast snapshots, and with them what is open and what was marked. */

/** @import { Item } from "../types.js" */

import { ItemRow } from "./item-row.js";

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

/**
 * @param {Item[]} items as the server lists them now
 * @param {ItemRow[]} before the rows as they were
 * @param {(row: ItemRow) => boolean} stays whether a row that is no longer listed is kept
 */
export function rowsOf(items, before, stays) {
  const known = new Map(before.map((row) => [row.row_id, row]));
  const rows = items.map((item) => known.get(item.row_id)?.update(item) ?? new ItemRow(item));
  for (const row of before) {
    if (stays(row) && !rows.includes(row)) putBack(row, before, rows);
  }
  return rows;
}
