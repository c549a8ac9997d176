/**
 * The page's list of items, which grows as it is scrolled and holds still when items arrive.
 * Its first page and its last are followed.
 */

/** @import { Item, Snapshot } from "../types.js" */
/** @import { Screen } from "../shared/screen.js" */

import { isActiveAlert } from "../shared/alert.js";
import { ItemRow } from "../shared/item-row.js";
import { here } from "./address.js";

const PAGE_SIZE = 50;
export const MAX_SEARCH = 200;

/** @typedef {ReturnType<typeof requestHere>} Request */

/** The subscription's fields for the address. */
export function requestHere() {
  const { place, id, query } = here();
  const devices = { device_id: [id] };
  /** @type {Record<string, object | undefined>} */
  const targets = { feed: devices, topic: devices, label: { label_id: [id] } };
  return {
    target: Object.hasOwn(targets, place) ? targets[place] : undefined,
    unread_only: place === "unread" || query.has("unread"),
    saved_only: place === "saved",
    oldest_first: query.has("oldest"),
    search: query.get("search")?.trim().slice(0, MAX_SEARCH) ?? "",
  };
}

export class Listing {
  /** @type {ItemRow[]} */
  rows = [];
  /** @type {Snapshot<Item> | undefined} */
  firstPage;
  /** How many items wait for the user to ask for them. */
  arrivals = 0;
  /** The number of the newest item that there was when none waited. */
  seenThrough = 0;
  scrollTop = 0;
  /** @type {Snapshot<Item> | undefined} */
  #lastPage;
  /** @type {string | undefined} Where the last page starts, if it is not the first. */
  #after;

  /** @param {Request} request */
  constructor(request) {
    this.request = request;
  }

  /** Whether the server has items beyond the rows, or has not answered yet. */
  get hasMore() {
    return this.#lastPage?.next !== null;
  }

  /** @returns {boolean} whether there is now another page to follow */
  extend() {
    const next = this.#lastPage?.next;
    if (next) [this.#after, this.#lastPage] = [next, undefined];
    return Boolean(next);
  }

  /** @param {Screen} screen */
  follow(screen) {
    const request = { ...this.request, count: PAGE_SIZE, alerts_first: true };
    /** @type {Snapshot<Item> | undefined} */
    const first = screen.follow(request);
    /** @type {Snapshot<Item> | undefined} */
    const last = screen.follow({ ...request, after: this.#after });
    if (first && first !== this.firstPage) this.#takeFirst(first);
    if (last && last !== this.#lastPage) this.#takeLast(last);
  }

  /** @param {Snapshot<Item>} page */
  #takeFirst(page) {
    // With the oldest first, arrivals are out of sight at the end.
    const showsArrivals = !this.firstPage || !this.request.oldest_first;
    this.firstPage = page;
    this.#update(page, 0);
    // A warning does not wait.
    const alerts = this.#unlisted(page.rows).filter(isActiveAlert);
    this.rows = [...alerts.map((item) => new ItemRow(item)), ...this.rows];
    const following = this.#following(page);
    this.arrivals = this.#unlisted(page.rows).filter((item) => !following.includes(item)).length;
    if (showsArrivals && this.arrivals === 0) this.seenThrough = page.newest_id ?? 0;
  }

  /** @param {Snapshot<Item>} page */
  #takeLast(page) {
    this.#lastPage = page;
    const ids = new Set(page.rows.map((item) => item.row_id));
    const start = this.rows.findIndex((row) => ids.has(row.row_id));
    if (start >= 0) this.#update(page, start);
    this.rows = [...this.rows, ...this.#following(page).map((item) => new ItemRow(item))];
    if (this.request.oldest_first && !page.next) this.seenThrough = page.newest_id ?? 0;
  }

  /**
   * Updates the rows, and drops those that the page would list if they still belonged here.
   * One that the user has opened or marked stays, to go back to.
   * @param {Snapshot<Item>} page
   * @param {number} start the first row that it covers
   */
  #update(page, start) {
    const items = new Map(page.rows.map((item) => [item.row_id, item]));
    const end = page.next ? this.rows.findLastIndex((row) => items.has(row.row_id)) : Infinity;
    this.rows = this.rows.filter((row, index) => {
      const item = items.get(row.row_id);
      if (item) row.update(item);
      return item || row.touched || index < start || index > end;
    });
  }

  /** @param {Item[]} items */
  #unlisted(items) {
    const listed = new Set(this.rows.map((row) => row.row_id));
    return items.filter((item) => !listed.has(item.row_id));
  }

  /**
   * The page's items that belong below all rows, where they move nothing.
   * @param {Snapshot<Item>} page
   */
  #following({ rows: items }) {
    const unlisted = this.#unlisted(items);
    const below = items.slice(items.findLastIndex((item) => !unlisted.includes(item)) + 1);
    const bottom = this.rows.findLast(({ item }) => !isActiveAlert(item))?.item;
    if (!bottom || this.request.oldest_first) return below;
    // With no row to go by, as when all were read, the times tell what has arrived above them.
    return below.filter((item) => item.id <= this.seenThrough || !isNewer(item, bottom));
  }
}

/** @type {(item: Item, other: Item) => boolean} */
export const isNewer = (item, other) => (item.time ?? "") > (other.time ?? "");
