/** The card's element: its header, its states, and the view in it. */

/** @import { Feed, Item, Options, Snapshot } from "../types.js" */

import { markAllRead } from "../shared/actions.js";
import { iconButton, shownIf } from "../shared/dom.js";
import { Screen } from "../shared/screen.js";
import { classMap, html } from "../vendor/lit.js";
import { say } from "../words.js";
import { EDITOR } from "./editor.js";
import { leave, takeOver } from "./handover.js";
import { Headlines } from "./headlines.js";
import { DEFAULTS, optionsOf, targetOf } from "./options.js";
import { schedule } from "./schedule.js";
import { STYLES } from "./styles.js";

/** @typedef {{ headlines: Headlines, snapshot?: Snapshot<Item & Feed> }} Shown */

const INTEGRATION_PAGE = "/config/integrations/integration/feedwatch";

/**
 * Why there is no row.
 * @param {Snapshot<unknown>} snapshot
 * @param {Options} options
 */
function emptiness({ feed_count }, { feeds, labels, unread_only, active_only }) {
  if (feed_count === 0) return feeds.length + labels.length > 0 ? "no_such_feeds" : "no_feeds";
  if (active_only) return "no_active";
  return unread_only ? "no_unread" : "no_items";
}

/** @param {Options} options */
function requestOf(options) {
  const { view, count, max_per_feed, unread_only, active_only, skip_duplicates, marks } = options;
  const target = targetOf(options);
  if (view === "schedule") return { target, view };
  const choice = { max_per_feed, unread_only, active_only, skip_duplicates };
  return { target, view, count, ...choice, marks, alerts_first: true };
}

export class FeedwatchCard extends Screen {
  static styles = STYLES;

  options = DEFAULTS;
  /** @type {Shown} It outlasts the subscription, so that reading goes on through a restart. */
  #shown = { headlines: new Headlines() };
  #path = "";
  /** @type {number | undefined} */
  #rotation;

  static getConfigElement() {
    return document.createElement(EDITOR);
  }

  /** Few items, since the picker makes its whole row as tall as this preview. */
  static getStubConfig() {
    return { count: 5 };
  }

  /** @param {Record<string, unknown>} config */
  setConfig(config) {
    const options = optionsOf(config);
    if (JSON.stringify(options) === JSON.stringify(this.options)) return;
    this.options = options;
    this.#shown = { headlines: new Headlines() };
    this.#setRotation();
    this.requestUpdate();
  }

  connectedCallback() {
    super.connectedCallback();
    this.#path = location.pathname;
    this.#shown = takeOver(this.#place(), this.#shown);
    this.#setRotation();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#setRotation();
    if (this.#path === location.pathname) leave(this.#place(), this.#shown);
  }

  /** The height in a masonry view, in units of 50 px. */
  getCardSize() {
    const { count, rotate_seconds, compact } = this.options;
    const rows = rotate_seconds ? 1 : this.#shown.snapshot?.rows.length || count;
    return 1 + Math.ceil(rows * (compact ? 0.8 : 1.7));
  }

  getGridOptions() {
    return { columns: 12, rows: "auto", min_columns: 6, min_rows: 2 };
  }

  render() {
    const { title, view, compact } = this.options;
    const shown = this.#shown;
    shown.snapshot = this.follow(requestOf(this.options)) ?? shown.snapshot;
    const rows = shown.snapshot?.rows ?? [];
    const list =
      view === "items"
        ? shown.headlines.render(this, rows)
        : schedule(this.hass, rows, shown.snapshot?.may_refresh);
    const isEmpty = rows.length + shown.headlines.rows.length === 0;
    return html`
      <ha-card class=${classMap({ compact })}>
        <div class="header">
          <h2 tabindex="-1"><bdi>${title ?? say(`title_${view}`)}</bdi></h2>
          ${shownIf(view === "items", this.#unread())}
        </div>
        ${this.renderTrouble()}
        <div class="body">${list}${shownIf(isEmpty && !this.trouble, this.#empty())}</div>
      </ha-card>
      <div class="room"></div>`;
  }

  #unread() {
    const count = this.#shown.snapshot?.unread;
    if (!count) return undefined;
    return html`
      <span class="count" dir="auto">${say("unread_count", { count })}</span>
      ${iconButton("check-all", say("mark_all_read"), () => this.#markAllRead())}`;
  }

  #empty() {
    const { snapshot } = this.#shown;
    const reason = snapshot ? emptiness(snapshot, this.options) : "loading";
    const add = html`<a class="action" href=${INTEGRATION_PAGE}>${say("add_feed")}</a>`;
    return html`
      <p class="empty" dir="auto">${say(reason)}</p>
      ${shownIf(reason === "no_feeds" && this.hass.user?.is_admin, add)}`;
  }

  #place() {
    return JSON.stringify([this.#path, this.options]);
  }

  #setRotation() {
    clearInterval(this.#rotation);
    if (!this.isConnected || !this.options.rotate_seconds) return;
    this.#rotation = setInterval(() => {
      if (this.renderRoot.querySelector(".items :focus-visible")) return;
      this.#shown.headlines.rotate();
      this.requestUpdate();
    }, this.options.rotate_seconds * 1000);
  }

  #markAllRead() {
    const { skip_duplicates: with_duplicates, marks } = this.options;
    const choice = { target: targetOf(this.options), with_duplicates, marks };
    markAllRead(this.hass, this.#shown.snapshot?.newest_id ?? 0, choice);
  }
}
