/** Feeds: a table to sort and search, and what an administrator can do with a selection. */

/** @import { FeedInFull, PageContext } from "../types.js" */
/** @import { Word } from "../words.js" */

import { reported, run } from "../shared/actions.js";
import { arrange, button, element, icon, setAttribute, setText } from "../shared/dom.js";
import { refresh } from "../shared/refresh.js";
import { say } from "../words.js";
import { amend, here } from "./address.js";
import { addFeed, changeRate, deleteFeeds } from "./feed-dialogs.js";
import { FeedRow, itemsOf, reasonOf } from "./feed-row.js";
import { SearchBox } from "./search-box.js";

const OPML = "/api/feedwatch/feeds.opml";
const ROWS_AT_ONCE = 200;
const WORST_FIRST = ["failing", "held", "silent", "paused", "off", "new", "fine"];

/** @type {(time: string | null, otherwise: number) => number} */
const moment = (time, otherwise) => (time ? Date.parse(time) : otherwise);

/** What each column sorts by, before the name. */
const COLUMNS = /** @satisfies {Record<string, (feed: FeedInFull) => number>} */ ({
  name: () => 0,
  state: (feed) => WORST_FIRST.indexOf(feed.state),
  newest: (feed) => moment(feed.last_item_at, 0),
  activity: itemsOf,
  next: (feed) => moment(feed.next_due_at, Number.MAX_SAFE_INTEGER),
});
const NAMES = /** @type {(keyof typeof COLUMNS)[]} */ (Object.keys(COLUMNS));

function sorting() {
  const { query } = here();
  const column = NAMES.find((name) => name === query.get("sort")) ?? "state";
  return { column, reversed: query.has("reversed") };
}

/** @param {keyof typeof COLUMNS} name */
function columnHead(name) {
  const sort = () => {
    const { column, reversed } = sorting();
    amend({ sort: name, reversed: column === name && !reversed ? "1" : "" });
  };
  const label = button("", sort, say(`column_${name}`), icon("arrow-up"));
  return element("th", { class: name, scope: "col" }, label);
}

export class FeedsView {
  #search = new SearchBox(say("search_feeds"));
  #all = element("input", { type: "checkbox", "aria-label": say("select_all") });
  #heads = new Map(NAMES.map((name) => [name, columnHead(name)]));
  #body = element("tbody");
  #count = element("span", { class: "chosen", role: "status" });
  #selection = element("div", { class: "selection" }, this.#count);
  #empty = element("p", { class: "empty" });
  #more = button("action", () => this.#showMore(), say("show_more"));
  #limit = ROWS_AT_ONCE;
  /** @type {Map<string, FeedRow>} */
  #rows = new Map();
  /** @type {FeedInFull[]} Those that the search finds, in order. */
  #found = [];
  /** @type {Set<string>} */
  #selected = new Set();
  #table;
  #page;

  /** @param {PageContext} page */
  constructor(page) {
    this.#page = page;
    const head = element("tr", {}, ...this.#heads.values());
    const bar = element("div", { class: "bar" }, this.#search.element);
    this.#table = element("table", {}, element("thead", {}, head), this.#body);
    if (page.hass.user?.is_admin) {
      head.prepend(element("td", { class: "select" }, element("label", {}, this.#all)));
      head.append(element("td", { class: "settings" }));
      bar.append(
        button(
          "action",
          () => reported(page.hass, this.#download()),
          icon("download"),
          say("download_opml"),
        ),
        button("filled", () => addFeed(page), icon("plus"), say("add_feed")),
      );
      this.#offerActions();
    }
    const sheet = element("div", { class: "sheet" }, this.#table, this.#empty);
    const pager = element("div", { class: "pager" }, this.#more);
    const top = element("div", { class: "top" }, bar, this.#selection);
    const column = element("div", { class: "column wide" }, top, sheet, pager);
    this.element = element("div", { class: "scroller feeds" }, column);
  }

  #offerActions() {
    const page = this.#page;
    const ids = () => this.#chosen().map((feed) => feed.device_id);
    const pause = (/** @type {boolean} */ paused) =>
      run(page.hass, "update_feed", { device_id: ids(), paused });
    /** @type {[string, Word, () => unknown][]} */
    const actions = [
      ["refresh", "refresh", () => refresh(page, ids())],
      ["pause", "pause_polling", () => pause(true)],
      ["play", "resume_polling", () => pause(false)],
      ["timer-outline", "change_rate", () => changeRate(page, this.#chosen())],
      ["delete-outline", "delete", () => deleteFeeds(page, this.#chosen())],
    ];
    this.#selection.append(
      ...actions.map(([name, word, act]) => button("action", act, icon(name), say(word))),
    );
    this.#all.addEventListener("change", () => {
      this.#selected = new Set(this.#all.checked ? this.#found.map((feed) => feed.device_id) : []);
      this.render();
    });
  }

  follow() {
    this.#search.follow();
  }

  stop() {
    this.#selected.clear();
    this.#limit = ROWS_AT_ONCE;
  }

  render() {
    const { feeds } = this.#page;
    this.#found = this.#sorted(this.#matching(feeds ?? []));
    this.#rows = new Map(
      this.#found.slice(0, this.#limit).map((feed) => [feed.device_id, this.#rowOf(feed)]),
    );
    arrange(
      this.#body,
      [...this.#rows.values()].map((row) => row.element),
    );
    const count = this.#chosen().length;
    this.#selection.hidden = count === 0;
    setText(this.#count, say("selected", { count }));
    this.#all.checked = count > 0 && count === this.#found.length;
    this.#all.indeterminate = count > 0 && !this.#all.checked;
    this.#more.hidden = this.#found.length <= this.#limit;
    this.#table.hidden = this.#found.length === 0;
    this.#empty.hidden = this.#found.length > 0;
    const none = feeds?.length ? "nothing_found" : "no_feeds";
    setText(this.#empty, say(feeds ? none : "loading"));
  }

  /** What a search has hidden is not acted on. */
  #chosen() {
    return this.#found.filter((feed) => this.#selected.has(feed.device_id));
  }

  /** @param {FeedInFull} feed */
  #rowOf(feed) {
    const id = feed.device_id;
    const row = this.#rows.get(id) ?? new FeedRow(this.#page, feed);
    row.checkbox.onchange = () => {
      if (!this.#selected.delete(id)) this.#selected.add(id);
      this.render();
    };
    row.checkbox.checked = this.#selected.has(id);
    row.feed = feed;
    row.render();
    return row;
  }

  /** @param {FeedInFull[]} feeds */
  #matching(feeds) {
    const words = here().query.get("search")?.toLowerCase().split(/\s+/) ?? [];
    if (words.length === 0) return [...feeds];
    return feeds.filter((feed) => {
      const state = [say(`state_${feed.state}`), reasonOf(feed, this.#page.hass)];
      const text = [feed.name, feed.url, ...Object.values(feed.labels), ...state].join(" ");
      return words.every((word) => text.toLowerCase().includes(word));
    });
  }

  /** @param {FeedInFull[]} feeds */
  #sorted(feeds) {
    const { column, reversed } = sorting();
    for (const [name, head] of this.#heads) {
      const order = reversed ? "descending" : "ascending";
      setAttribute(head, "aria-sort", name === column ? order : null);
    }
    const { compare } = new Intl.Collator(this.#page.hass.locale.language, { numeric: true });
    const ranked = feeds.map((feed) => ({ feed, rank: COLUMNS[column](feed) }));
    ranked.sort((a, b) => a.rank - b.rank || compare(a.feed.name, b.feed.name));
    return (reversed ? ranked.reverse() : ranked).map(({ feed }) => feed);
  }

  #showMore() {
    this.#limit += ROWS_AT_ONCE;
    this.render();
  }

  /** A signed address, since the companion apps download no file that a script has made. */
  async #download() {
    /** @type {{ path: string }} */
    const { path } = await this.#page.hass.callWS({ type: "auth/sign_path", path: OPML });
    element("a", { href: path, download: "" }).click();
  }
}
