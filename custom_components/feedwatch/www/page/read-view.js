/** Read: the sources, the list of their items, and the open article. */

/** @import { ItemRow } from "../shared/item-row.js" */
/** @import { Shell } from "./shell.js" */

import { markAllRead } from "../shared/actions.js";
import { button, each, shownIf } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { classMap, html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { isOnTop, leaveLayerFor } from "./address.js";
import { Article, articleHere, closeArticle, openArticle } from "./article.js";
import { emptyList, listBar } from "./list-bar.js";
import { Listing, requestHere } from "./listing.js";
import { currentOf, groupsOf, sourceLinks } from "./sources.js";

const KEPT_LISTINGS = 5;
/** The next page is asked for when so few screens or rows are left. */
const SCREENS_AHEAD = 2;
const ROWS_AHEAD = 5;

/** @type {(event: Event, selector: string) => boolean} */
const isWithin = (event, selector) =>
  event.composedPath().some((part) => part instanceof Element && part.matches(selector));

/** @param {MouseEvent & { target: Element }} event */
function onSourceChosen(event) {
  const link = event.target.closest("a");
  if (!link || !isOnTop("sources")) return;
  event.preventDefault();
  leaveLayerFor(link.href);
}

export class ReadView {
  isPage = true;
  options = { pictures: true };
  #listing = new Listing(requestHere());
  /** @type {Listing[]} Those that were left, which Back finds as they were. */
  #earlier = [];
  /** @type {Article | undefined} */
  #article;
  /** @type {ItemRow | undefined} The article's row, once it has been shown. */
  #reading;
  /** @type {WeakSet<Element>} The scrollers that have been put where they were. */
  #placed = new WeakSet();
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  get hass() {
    return this.#shell.hass;
  }

  render() {
    this.#follow();
    const groups = groupsOf(this.#shell.feeds ?? [], this.#shell.topics);
    const list = this.#list(currentOf(groups)?.name ?? say("tab_read"));
    return html`
      <div class="read ${classMap({ choosing: isOnTop("sources"), reading: this.#article })}">
        <nav class="sources" aria-label=${say("sources")} @click=${onSourceChosen}>
          ${sourceLinks(groups)}
        </nav>
        <div class="panes">${list}${this.#article?.render(this)}</div>
      </div>`;
  }

  #follow() {
    const request = requestHere();
    const isMeant = (/** @type {Listing} */ listing) =>
      JSON.stringify(listing.request) === JSON.stringify(request);
    if (!isMeant(this.#listing)) {
      const earlier = this.#shell.cameBack ? this.#earlier.find(isMeant) : undefined;
      this.#earlier = [this.#listing, ...this.#earlier].slice(0, KEPT_LISTINGS);
      this.#show(earlier ?? new Listing(request));
    }
    this.#listing.follow(this.#shell);
    const rowId = articleHere();
    if (rowId !== this.#article?.rowId || this.#article.listing !== this.#listing) {
      this.#article = rowId ? new Article(rowId, this.#listing) : undefined;
    }
    this.#article?.follow(this.#shell);
  }

  /** @param {Listing} listing */
  #show(listing) {
    this.#listing = listing;
    this.#placed.delete(/** @type {Element} */ (this.#find(".list")));
  }

  /** @param {string} title */
  #list(title) {
    const listing = this.#listing;
    const { rows, arrivals: count, firstPage } = listing;
    const areMore = firstPage?.next && count === firstPage.rows.length;
    const label = say(areMore ? "many_arrivals" : "arrivals", { count });
    const arrivals = button("filled", label, () => this.#startOver(), "arrow-up");
    const listed = (/** @type {ItemRow} */ row) =>
      row.render(this, { onClick: () => openArticle(row) });
    return html`
      <div class="scroller list" @scroll=${this.#onScroll}>
        <div class="column">
          ${listBar(this.#shell, title, listing, () => this.#markAllRead())}
          <div class="arrivals" role="status">${shownIf(count, arrivals)}</div>
          <div class="sheet">
            ${keyed(listing, html`<ul class="items">${each(rows, listed)}</ul>`)}
            ${shownIf(rows.length === 0, emptyList(this.hass, listing))}
          </div>
          ${shownIf(rows.length && listing.hasMore, html`<p class="empty">${say("loading")}</p>`)}
          <p class="note keys">${say("keys_help")}</p>
        </div>
      </div>`;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement | null} */ (this.#shell.querySelector(selector));
  }

  /** Taken out of the document, an element forgets how far it was scrolled. */
  disconnected() {
    this.#placed = new WeakSet();
  }

  /** Does what needs the elements: scrolling, the focus, and seeing whether the end is near. */
  updated() {
    const [list, text] = [this.#find(".list"), this.#find(".article .scroller")];
    if (list && !this.#placed.has(list)) {
      this.#placed.add(list);
      list.scrollTop = this.#listing.scrollTop;
    }
    if (text && !this.#placed.has(text)) {
      this.#placed.add(text);
      text.scrollTop = this.#article?.scrollTop ?? 0;
      text.focus({ preventScroll: true });
    }
    const [before, row] = [this.#reading, this.#article?.row];
    this.#reading = row;
    if (row && row !== before) row.opened(this);
    if (before && !this.#article) this.#returnTo(before);
    if (list) this.#extend(list);
  }

  /** @param {ItemRow} row */
  #returnTo(row) {
    const headline = this.#shell.querySelectorAll(".headline")[this.#listing.rows.indexOf(row)];
    if (headline instanceof HTMLElement) headline.focus();
  }

  /** @param {Element} list */
  #extend({ scrollHeight, scrollTop, clientHeight }) {
    const isNearEnd = this.#article
      ? this.#listing.rows.slice(-ROWS_AHEAD).some((row) => row === this.#reading)
      : scrollHeight - scrollTop < (1 + SCREENS_AHEAD) * clientHeight;
    if (isNearEnd && this.#listing.extend()) this.#shell.requestUpdate();
  }

  /** @param {{ target: Element }} event */
  #onScroll = ({ target }) => {
    this.#listing.scrollTop = target.scrollTop;
    this.#extend(target);
  };

  #startOver() {
    this.#show(new Listing(this.#listing.request));
    redraw();
  }

  #markAllRead() {
    const { request, seenThrough } = this.#listing;
    const { target, search, saved_only } = request;
    markAllRead(this.hass, seenThrough, { target, search, saved_only }, () => {
      if (request === this.#listing.request) this.#startOver();
    });
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    const chord = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    const isTyping = isWithin(event, "input, textarea, select, dialog, [contenteditable]");
    if (chord || isTyping || !this.hass.enableShortcuts || !this.#find(".list")) return;
    // There, the space bar has a use of its own.
    if (event.key === " " && isWithin(event, "button, summary, audio, video")) return;
    const act = this.#keys()[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };

  /** @returns {Record<string, (() => unknown) | undefined>} */
  #keys() {
    const [article, text] = [this.#article, this.#find(".article .scroller")];
    const { rows } = this.#listing;
    const items = [...this.#shell.querySelectorAll(".item")];
    const focused = items.findIndex((item) => item.matches(":focus-within"));
    const row = article ? article.row : rows[focused];
    const marks = {
      m: () => row?.mark(this, "read", !row.item.read),
      s: () => row?.mark(this, "saved", !row.item.saved),
    };
    const open = (/** @type {ItemRow | undefined} */ next) => () => next && openArticle(next);
    if (!article || !text)
      return { ...marks, j: open(rows[focused + 1]), k: open(rows[focused - 1]) };
    return {
      ...marks,
      j: () => article.step("after"),
      k: () => article.step("before"),
      " ": () => article.readOn(text),
      Escape: closeArticle,
    };
  }
}
