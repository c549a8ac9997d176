/** The open item on the page. It covers the list, and has an address. */

/** @import { Context, Item } from "../types.js" */
/** @import { Screen } from "../shared/screen.js" */
/** @import { Listing } from "./listing.js" */

import { alertClasses } from "../shared/alert.js";
import { directionOf, iconButton } from "../shared/dom.js";
import { ItemDetails, markButtons } from "../shared/item-details.js";
import { heading, ItemRow } from "../shared/item-row.js";
import { html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { amend, closeLayer, here, openLayer } from "./address.js";
import { isNewer } from "./listing.js";

/** The share of its height by which the space bar scrolls. */
const SCREENFUL = 0.9;

/** The `row_id` of the item that the address names, or nothing. */
export const articleHere = () => here().query.get("item") ?? "";

/** @param {ItemRow} row */
export function openArticle(row) {
  if (articleHere()) amend({ item: row.row_id });
  else openLayer("article", { item: row.row_id });
}

export const closeArticle = () => closeLayer("article", { item: "" });

export class Article {
  /** @type {ItemRow | undefined} */
  row;
  scrollTop = 0;
  /** @type {ItemDetails | undefined} */
  #details;
  /** @type {Item | undefined} */
  #followed;
  #isGone = false;

  /**
   * @param {string} rowId
   * @param {Listing} listing
   */
  constructor(rowId, listing) {
    this.rowId = rowId;
    this.listing = listing;
  }

  /**
   * The list follows only its first and last page, and after a reload it may not hold the item.
   * @param {Screen} screen
   */
  follow(screen) {
    const [device_id, key = ""] = this.rowId.split(" ");
    const found = screen.follow({ target: { device_id: [device_id] }, keys: [key] });
    const [item] = /** @type {Item[]} */ (found?.rows ?? []);
    this.row = this.listing.rows.find((row) => row.row_id === this.rowId) ?? this.row;
    if (item && item !== this.#followed) this.row = this.row?.update(item) ?? new ItemRow(item);
    this.#followed = item;
    this.#isGone = found !== undefined && !item;
  }

  /** The rows before it, nearest first, and those after it. */
  get neighbours() {
    const { rows, request } = this.listing;
    const own = this.row?.item;
    const index = this.row ? rows.indexOf(this.row) : -1;
    const isBefore = (/** @type {ItemRow} */ row, /** @type {number} */ at) =>
      index >= 0 ? at < index : own && isNewer(row.item, own) !== request.oldest_first;
    return {
      before: rows.filter(isBefore).reverse(),
      after: rows.filter((row, at) => row !== this.row && !isBefore(row, at)),
    };
  }

  /** @param {"before" | "after"} side */
  step(side) {
    const [row] = this.neighbours[side];
    if (row) openArticle(row);
  }

  /**
   * Scrolls on, and at the end opens the next unread item.
   * @param {Element} scroller
   */
  readOn(scroller) {
    const { scrollTop, clientHeight, scrollHeight } = scroller;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    const unread = this.neighbours.after.find((row) => !row.item.read);
    if (!isAtEnd) scroller.scrollBy(0, SCREENFUL * clientHeight);
    else if (unread && this.#details?.isLoaded) openArticle(unread);
  }

  /** @param {Context} context */
  render(context) {
    const { before, after } = this.neighbours;
    const stepper = (/** @type {"before" | "after"} */ side) => () => this.step(side);
    const onScroll = (/** @type {{ target: Element }} */ { target }) => {
      this.scrollTop = target.scrollTop;
    };
    const text = html`
      <div class="scroller" tabindex="-1" @scroll=${onScroll}>${this.#text(context)}</div>`;
    return html`
      <div class="article">
        <div class="tools">
          ${iconButton("close", say("close"), closeArticle)}
          <span class="gap"></span>
          ${this.row && markButtons(context, this.row, iconButton)}
          ${iconButton("chevron-up", say("previous"), stepper("before"), { off: !before[0] })}
          ${iconButton("chevron-down", say("next"), stepper("after"), { off: !after[0] })}
        </div>
        ${keyed(this, text)}
      </div>`;
  }

  /** @param {Context} context */
  #text(context) {
    if (!this.row) return html`<p class="empty">${say(this.#isGone ? "no_item" : "loading")}</p>`;
    const { item } = this.row;
    this.#details ??= new ItemDetails(context, item);
    return html`
      <article aria-label=${item.title || say("untitled")}>
        <header class="text ${alertClasses(item)}" dir=${directionOf(item.title)}>
          ${heading(context, item)}
        </header>
        ${this.#details.render(context, this.row)}
      </article>`;
  }
}
