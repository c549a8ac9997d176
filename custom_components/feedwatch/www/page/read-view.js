/** Read: a page of the library's items, beside the list of what there is to read. */

/** @import { Context, Item, PageContext, Snapshot } from "../types.js" */
/** @import { ItemRow } from "../shared/item-row.js" */

import { reported, run } from "../shared/actions.js";
import { button, element, icon, iconButton, setAttribute, setText } from "../shared/dom.js";
import { ItemList } from "../shared/item-list.js";
import { Subscription } from "../shared/subscription.js";
import { say } from "../words.js";
import { amend, here, hereWith } from "./address.js";
import { addFeed } from "./feed-dialogs.js";
import { SearchBox } from "./search-box.js";
import { Sources } from "./sources.js";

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
  return event.composedPath().some((one) => one instanceof Element && one.matches(within));
}

export class ReadView {
  #title = element("bdi");
  #choose = button("choose", () => this.#showSources(!this.#sourcesShown));
  #chosen = element("bdi");
  #unreadOnly = button(
    "choice",
    () => {
      amend({ unread: this.#request.unread_only ? "" : "1", after: "" });
    },
    say("option_unread_only"),
  );
  #markAll = iconButton("check-all", say("mark_all_read"), () => this.#markAllRead());
  #search = new SearchBox(say("search_items"));
  #empty = element("p", { class: "empty" });
  #addFeed = button("action", () => addFeed(this.#page), say("add_feed"));
  #newest = element("a", { class: "action" }, say("newest"));
  #older = element("a", { class: "action older" }, say("older"));
  #sheet = element("div", { class: "sheet" });
  #room = element("div", { class: "room" });
  #scroller = element("div", { class: "scroller" });
  #sourcesShown = false;
  #scrollTop = 0;
  #request = requestHere();
  /** @type {Subscription<Item> | undefined} */
  #subscription;
  /** @type {Snapshot<Item> | undefined} */
  #snapshot;
  /** @type {ItemRow | undefined} The row that the keys act on. */
  #current;
  /** @type {Context} */
  #context;
  #list;
  #sources;
  #page;

  /** @param {PageContext} page */
  constructor(page) {
    this.#page = page;
    this.#context = {
      get hass() {
        return page.hass;
      },
      options: { pictures: true },
      room: this.#room,
      redraw: page.redraw,
      page: {
        choosePhone: (phone) => this.#choosePhone(phone),
        opened: (row) => this.#opened(row),
      },
    };
    this.#list = new ItemList(this.#context);
    this.#sources = new Sources(page);
    this.#sheet.append(this.#list.element, this.#empty, this.#addFeed);
    this.#choose.append(this.#chosen, icon("menu-down"));
    const heading = element("h2", {}, this.#title, this.#choose);
    const column = element(
      "div",
      { class: "column" },
      element(
        "div",
        { class: "bar" },
        heading,
        this.#unreadOnly,
        this.#markAll,
        this.#search.element,
      ),
      this.#sheet,
      element("div", { class: "pager" }, this.#newest, this.#older),
      element("p", { class: "note keys" }, say("keys_help")),
    );
    this.#scroller.append(column, this.#room);
    this.#scroller.addEventListener("scroll", () => {
      this.#scrollTop = this.#scroller.scrollTop;
    });
    this.#sources.element.addEventListener("click", () => this.#showSources(false));
    this.element = element("div", { class: "read" }, this.#sources.element, this.#scroller);
    this.#showSources(false);
  }

  follow() {
    const request = requestHere();
    const moved = JSON.stringify(request) !== JSON.stringify(this.#request);
    this.#search.follow();
    if (this.#subscription && !moved) return;
    if (!this.#subscription) this.#loadPhone();
    this.stop();
    if (moved) {
      const list = new ItemList(this.#context);
      this.#list.element.replaceWith(list.element);
      [this.#list, this.#request] = [list, request];
      [this.#snapshot, this.#current, this.#scrollTop] = [undefined, undefined, 0];
    }
    this.#scroller.scrollTop = this.#scrollTop;
    // Before the frontend, which has a use of its own for M.
    window.addEventListener("keydown", this.#onKey, { capture: true });
    this.#subscription = new Subscription(
      this.#page.hass.connection,
      request,
      (snapshot) => {
        this.#snapshot = snapshot;
        this.#page.showTrouble("");
        this.render();
      },
      this.#page.showTrouble,
    );
  }

  stop() {
    this.#subscription?.close();
    this.#subscription = undefined;
    window.removeEventListener("keydown", this.#onKey, { capture: true });
  }

  render() {
    const { unread_only, saved_only, search, after, target } = this.#request;
    const snapshot = this.#snapshot;
    this.#sources.render();
    for (const name of [this.#title, this.#chosen]) {
      setText(name, this.#sources.current?.name ?? say("tab_read"));
    }
    this.#unreadOnly.hidden = Object.keys(target).length === 0;
    setAttribute(this.#unreadOnly, "aria-pressed", String(unread_only));
    // It would mark more than a search or the saved items show.
    this.#markAll.hidden = !snapshot?.unread || saved_only || search !== undefined;
    if (snapshot) this.#list.render(snapshot.rows);
    const reason = this.#emptiness();
    setText(this.#empty, say(reason));
    this.#empty.hidden = this.#list.rows.length > 0;
    this.#addFeed.hidden =
      this.#empty.hidden || reason !== "no_feeds" || !this.#page.hass.user?.is_admin;
    this.#newest.hidden = after === undefined;
    this.#older.hidden = !snapshot?.next;
    setAttribute(this.#newest, "href", hereWith({ after: "" }));
    setAttribute(this.#older, "href", hereWith({ after: snapshot?.next ?? "" }));
  }

  #emptiness() {
    const { unread_only, saved_only, search, target } = this.#request;
    if (!this.#snapshot) return "loading";
    if (this.#snapshot.feed_count === 0) {
      return Object.keys(target).length > 0 ? "no_such_source" : "no_feeds";
    }
    if (search) return "nothing_found";
    if (saved_only) return "no_saved";
    return unread_only ? "no_unread" : "no_items";
  }

  /**
   * On a phone, the sources unfold in place of the items.
   * @param {boolean} shown
   */
  #showSources(shown) {
    this.#sourcesShown = shown;
    this.element.classList.toggle("choosing", shown);
    this.#choose.setAttribute("aria-expanded", String(shown));
  }

  async #markAllRead() {
    if (!(await run(this.#page.hass, "mark_read", this.#request.target))) return;
    for (const row of this.#list.rows) row.touched = false;
    this.render();
  }

  /**
   * One item is open at a time. Closing one above must not carry the new one out of sight.
   * @param {ItemRow} row
   */
  #opened(row) {
    const { top } = row.element.getBoundingClientRect();
    this.#current = row;
    for (const other of this.#list.rows) {
      if (other.open && other !== row) other.setOpen(false);
    }
    this.#scroller.scrollBy(0, row.element.getBoundingClientRect().top - top);
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (chord || !this.#page.hass.enableShortcuts || isTyping(event)) return;
    const row =
      this.#list.rows.find((one) => one.element.matches(":focus-within")) ?? this.#current;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      j: () => this.#step(row, 1),
      k: () => this.#step(row, -1),
      m: () => row?.mark("read", !row.item.read),
      s: () => row?.mark("saved", !row.item.saved),
    };
    const act = keys[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };

  /**
   * @param {ItemRow | undefined} from
   * @param {1 | -1} by
   */
  #step(from, by) {
    const { rows } = this.#list;
    const row = rows[from ? rows.indexOf(from) + by : 0];
    if (row) {
      row.headline.focus({ preventScroll: true });
      row.setOpen(true);
      row.element.scrollIntoView({ block: "start" });
    } else if (by > 0 && !this.#older.hidden) {
      this.#older.click();
    }
  }

  async #loadPhone() {
    /** @type {{ value: { phone?: string } | null }} */
    const { value } = await this.#page.hass
      .callWS({ type: "frontend/get_user_data", key: USER_DATA })
      // The reminder then asks for the phone again.
      .catch(() => ({ value: null }));
    this.#context.options.notify_action ??= value?.phone;
  }

  /** @param {string} phone */
  #choosePhone(phone) {
    const { hass } = this.#page;
    this.#context.options.notify_action = phone;
    reported(
      hass,
      hass.callWS({ type: "frontend/set_user_data", key: USER_DATA, value: { phone } }),
    );
  }
}
