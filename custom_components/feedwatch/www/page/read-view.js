/** Read: a page of the library's items, beside the list of what there is to read. */

/** @import { Context, Item, Snapshot } from "../types.js" */
/** @import { ItemRow } from "../shared/item-row.js" */
/** @import { Shell } from "./shell.js" */

import { reported, run } from "../shared/actions.js";
import { button, each, icon, iconButton, shownIf } from "../shared/dom.js";
import { rowsOf } from "../shared/item-list.js";
import { redraw } from "../shared/screen.js";
import { classMap, html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { amend, here, hereWith } from "./address.js";
import { addFeed } from "./feed-dialogs.js";
import { searchBox } from "./search-box.js";
import { currentOf, groupsOf, sourceLinks } from "./sources.js";

const PAGE_SIZE = 50;
const USER_DATA = "feedwatch";

/** The subscription's fields for the address. */
function requestHere() {
  const { place, id, query } = here();
  const targets = { feed: { device_id: [id] }, label: { label_id: [id] } };
  return {
    target: place === "feed" || place === "label" ? targets[place] : {},
    count: PAGE_SIZE,
    unread_only: place === "unread" || query.has("unread"),
    saved_only: place === "saved",
    search: query.get("search") ?? undefined,
    after: query.get("after") ?? undefined,
  };
}

/** @param {KeyboardEvent} event */
function isTyping(event) {
  const within = "input, textarea, select, dialog, [contenteditable]";
  return event.composedPath().some((part) => part instanceof Element && part.matches(within));
}

export class ReadView {
  /** @type {Context["options"]} */
  options = { pictures: true };
  page = this;
  /** On a phone, the sources unfold in place of the items. */
  #choosing = false;
  #scrollTop = 0;
  #request = "";
  /** @type {Snapshot<Item> | undefined} */
  #snapshot;
  /** @type {ItemRow[]} */
  #rows = [];
  /** @type {ItemRow | undefined} The row that the keys act on. */
  #current;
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
    const groups = groupsOf(this.#shell.feeds ?? []);
    const next = this.#snapshot?.next;
    const newest = html`<a class="action" href=${hereWith({ after: "" })}>${say("newest")}</a>`;
    const older = html`
      <a class="action older" href=${hereWith({ after: next ?? "" })}>${say("older")}</a>`;
    const rows = each(this.#rows, (row) => row.render(this));
    return html`
      <div class="read ${classMap({ choosing: this.#choosing })}">
        <nav class="sources" aria-label=${say("sources")} @click=${() => this.#choose(false)}>
          ${sourceLinks(groups)}
        </nav>
        <div class="scroller" @scroll=${this.#onScroll}>
          <div class="column">
            ${this.#bar(currentOf(groups)?.name ?? say("tab_read"))}
            <div class="sheet">
              ${keyed(this.#request, html`<ul class="items">${rows}</ul>`)}
              ${shownIf(this.#rows.length === 0, this.#empty())}
            </div>
            <div class="pager">${shownIf(requestHere().after, newest)}${shownIf(next, older)}</div>
            <p class="note keys">${say("keys_help")}</p>
          </div>
          <div class="room"></div>
        </div>
      </div>`;
  }

  #follow() {
    const request = requestHere();
    if (!this.#request) this.#loadPhone();
    if (JSON.stringify(request) !== this.#request) {
      this.#request = JSON.stringify(request);
      [this.#snapshot, this.#rows, this.#current] = [undefined, [], undefined];
    }
    this.#snapshot = this.#shell.follow(request) ?? this.#snapshot;
    // An item that was just read is still there to go back to.
    this.#rows = rowsOf(this.#snapshot?.rows ?? [], this.#rows, (row) => row.open || row.touched);
  }

  /** @param {string} title */
  #bar(title) {
    const { unread_only, saved_only, search, target } = requestHere();
    const unreadOnly = html`
      <button type="button" class="choice" aria-pressed=${unread_only}
        @click=${() => amend({ unread: unread_only ? "" : "1", after: "" })}>
        ${say("option_unread_only")}
      </button>`;
    const markAll = iconButton("check-all", say("mark_all_read"), () => this.#markAllRead());
    // It would mark more than a search or the saved items show.
    const marksAll = this.#snapshot?.unread && !saved_only && search === undefined;
    return html`
      <div class="bar">
        <h2 tabindex="-1">
          <bdi>${title}</bdi>
          <button type="button" class="choose" aria-expanded=${this.#choosing}
            @click=${() => this.#choose(!this.#choosing)}>
            <bdi>${title}</bdi>${icon("menu-down")}
          </button>
        </h2>
        ${shownIf(Object.keys(target).length, unreadOnly)}
        ${shownIf(marksAll, markAll)}
        ${searchBox(say("search_items"))}
      </div>`;
  }

  #empty() {
    const reason = this.#emptiness();
    const add = button("action", say("add_feed"), () => addFeed(this.hass));
    return html`
      <p class="empty">${say(reason)}</p>
      ${shownIf(reason === "no_feeds" && this.hass.user?.is_admin, add)}`;
  }

  #emptiness() {
    const { unread_only, saved_only, search, target } = requestHere();
    if (!this.#snapshot) return "loading";
    if (this.#snapshot.feed_count === 0) {
      return Object.keys(target).length > 0 ? "no_such_source" : "no_feeds";
    }
    if (search) return "nothing_found";
    if (saved_only) return "no_saved";
    return unread_only ? "no_unread" : "no_items";
  }

  /** @param {boolean} choosing */
  #choose(choosing) {
    this.#choosing = choosing;
    redraw();
  }

  /** @param {{ target: Element }} event */
  #onScroll = ({ target }) => {
    this.#scrollTop = target.scrollTop;
  };

  /** Taken out of the document, an element forgets how far it was scrolled. */
  restoreScroll() {
    this.#shell.querySelector(".read .scroller")?.scrollTo(0, this.#scrollTop);
  }

  async #markAllRead() {
    if (!(await run(this.hass, "mark_read", requestHere().target))) return;
    for (const row of this.#rows) row.touched = false;
    redraw();
  }

  /**
   * One item is open at a time.
   * @param {ItemRow} row
   */
  opened(row) {
    this.#current = row;
    for (const other of this.#rows) other.open = other === row;
    redraw();
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const headlines = [...this.#shell.querySelectorAll(".headline")];
    if (chord || !this.hass.enableShortcuts || isTyping(event) || headlines.length === 0) return;
    const focused = headlines.findIndex((part) => part.parentElement?.matches(":focus-within"));
    const row = this.#rows[focused] ?? this.#current;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      j: () => this.#step(row, 1),
      k: () => this.#step(row, -1),
      m: () => row?.mark(this, "read", !row.item.read),
      s: () => row?.mark(this, "saved", !row.item.saved),
    };
    const act = keys[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };

  /** @type {(from: ItemRow | undefined, by: 1 | -1) => void} */
  #step(from, by) {
    const index = from ? this.#rows.indexOf(from) + by : 0;
    const headline = this.#shell.querySelectorAll(".headline")[index];
    const older = this.#shell.querySelector("a.older");
    if (headline instanceof HTMLElement) {
      headline.focus({ preventScroll: true });
      this.#rows[index]?.setOpen(this, true);
      headline.scrollIntoView({ block: "start" });
    } else if (by > 0 && older instanceof HTMLElement) {
      older.click();
    }
  }

  async #loadPhone() {
    /** @type {{ value: { phone?: string } | null }} */
    const { value } = await this.hass
      .callWS({ type: "frontend/get_user_data", key: USER_DATA })
      // The reminder then asks for the phone again.
      .catch(() => ({ value: null }));
    this.options.notify_action ??= value?.phone;
  }

  /** @param {string} phone */
  choosePhone(phone) {
    const { hass } = this;
    this.options.notify_action = phone;
    reported(
      hass,
      hass.callWS({ type: "frontend/set_user_data", key: USER_DATA, value: { phone } }),
    );
  }
}
