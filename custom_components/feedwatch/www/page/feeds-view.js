/** Feeds: a table to sort and search, and what an administrator can do with a selection. */

/** @import { FeedInFull, Hass } from "../types.js" */
/** @import { Shell } from "./shell.js" */

import { reported, run } from "../shared/actions.js";
import { button, each, icon, iconButton, shownIf } from "../shared/dom.js";
import { refresh } from "../shared/refresh.js";
import { redraw } from "../shared/screen.js";
import { html, live, nothing } from "../vendor/lit.js";
import { byName, say } from "../words.js";
import { addFeed } from "./add-feed.js";
import { amend, here } from "./address.js";
import { changeRate, deleteFeeds, idsOf } from "./feed-dialogs.js";
import { feedRow, itemsOf, reasonOf } from "./feed-row.js";
import { searchBox } from "./search-box.js";

const OPML = "/api/feedwatch/feeds.opml";
const ROWS_AT_ONCE = 200;
const WORST_FIRST = ["failing", "held", "silent", "empty", "paused", "off", "new", "fine"];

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
  const { column, reversed } = sorting();
  const order = reversed ? "descending" : "ascending";
  const sort = () => amend({ sort: name, reversed: column === name && !reversed ? "1" : "" });
  return html`
    <th class=${name} scope="col" aria-sort=${name === column ? order : nothing}>
      ${button("", [say(`column_${name}`), icon("arrow-up")], sort)}
    </th>`;
}

/**
 * The feeds that the address searches for, in its order.
 * @type {(hass: Hass, feeds: FeedInFull[]) => FeedInFull[]}
 */
function listed(hass, feeds) {
  const words = here().query.get("search")?.toLowerCase().split(/\s+/) ?? [];
  const found = feeds.filter((feed) => {
    const state = [say(`state_${feed.state}`), reasonOf(feed, hass)];
    const text = [feed.name, feed.url, ...Object.values(feed.labels), ...state].join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  });
  const { column, reversed } = sorting();
  const sorted = byName(found).sort((a, b) => COLUMNS[column](a) - COLUMNS[column](b));
  return reversed ? sorted.reverse() : sorted;
}

/**
 * A signed address, since the companion apps download no file that a script has made.
 * @param {Hass} hass
 */
async function download(hass) {
  /** @type {{ path: string }} */
  const { path } = await hass.callWS({ type: "auth/sign_path", path: OPML });
  Object.assign(document.createElement("a"), { href: path, download: "" }).click();
}

/** @type {(hass: Hass, feeds: FeedInFull[], clear: () => void) => object} */
function selection(hass, feeds, clear) {
  const poll = () => {
    clear();
    refresh(hass, idsOf(feeds));
  };
  const pause = async (/** @type {boolean} */ paused) => {
    if (await run(hass, "update_feed", { device_id: idsOf(feeds), paused })) clear();
  };
  return html`
    <div class="selection">
      ${iconButton("close", say("clear_selection"), clear)}
      <span class="chosen" role="status">${say("selected", { count: feeds.length })}</span>
      ${button("action", say("refresh"), poll, "refresh")}
      ${button("action", say("pause_polling"), () => pause(true), "pause")}
      ${button("action", say("resume_polling"), () => pause(false), "play")}
      ${button("action", say("change_rate"), () => changeRate(hass, feeds, clear), "timer-outline")}
      ${button("action", say("delete"), () => deleteFeeds(hass, feeds, clear), "delete-outline")}
    </div>`;
}

export class FeedsView {
  #limit = ROWS_AT_ONCE;
  /** @type {Set<string>} */
  #selected = new Set();

  /** @param {Shell} page */
  render({ hass, feeds }) {
    const found = listed(hass, feeds ?? []);
    // What a search has hidden is not acted on.
    const chosen = found.filter((feed) => this.#selected.has(feed.device_id));
    const isAdmin = hass.user?.is_admin;
    const clear = () => {
      this.clearSelection();
      redraw();
    };
    const managing = [
      button("action", say("download_opml"), () => reported(hass, download(hass)), "download"),
      button("filled", say("add_feed"), () => addFeed(hass), "plus"),
    ];
    const none = feeds?.length ? "nothing_found" : "no_feeds";
    const empty = html`<p class="empty">${say(feeds ? none : "loading")}</p>`;
    const more = button("action", say("show_more"), () => this.#showMore());
    return html`
      <div class="scroller feeds">
        <div class="column wide">
          <div class="bar top">
            ${searchBox(say("search_feeds"))}
            ${chosen.length > 0 ? selection(hass, chosen, clear) : shownIf(isAdmin, managing)}
          </div>
          <div class="sheet">${found.length > 0 ? this.#table(hass, found) : empty}</div>
          <div class="pager">${shownIf(found.length > this.#limit, more)}</div>
        </div>
      </div>`;
  }

  /** @type {(hass: Hass, feeds: FeedInFull[]) => object} */
  #table(hass, feeds) {
    const isAdmin = hass.user?.is_admin;
    const row = (/** @type {FeedInFull} */ feed) =>
      feedRow(hass, feed, this.#checkbox(say("select_feed", { name: feed.name }), [feed]));
    return html`
      <table>
        <thead>
          <tr>
            ${shownIf(isAdmin, this.#checkbox(say("select_all"), feeds))}
            ${NAMES.map(columnHead)}
            ${shownIf(isAdmin, html`<td class="settings"></td>`)}
          </tr>
        </thead>
        <tbody>${each(feeds.slice(0, this.#limit), row)}</tbody>
      </table>`;
  }

  /** @type {(label: string, feeds: FeedInFull[]) => object} */
  #checkbox(label, feeds) {
    const ids = idsOf(feeds);
    const count = ids.filter((id) => this.#selected.has(id)).length;
    const all = count === ids.length;
    const toggle = () => {
      for (const id of ids) this.#selected[all ? "delete" : "add"](id);
      redraw();
    };
    return html`
      <td class="select">
        <label>
          <input type="checkbox" aria-label=${label} .checked=${live(all)}
            .indeterminate=${live(count > 0 && !all)} @change=${toggle}>
        </label>
      </td>`;
  }

  clearSelection() {
    this.#selected.clear();
  }

  #showMore() {
    this.#limit += ROWS_AT_ONCE;
    redraw();
  }
}
