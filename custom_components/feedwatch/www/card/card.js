/** The card's element: its header, its states, and the view in it. */

/** @import { Context, Feed, Hass, Item, Options, Snapshot } from "../types.js" */

import { looksDifferent, run } from "../shared/actions.js";
import { element, hasFocus, iconButton, setLabel, setText } from "../shared/dom.js";
import { Subscription } from "../shared/subscription.js";
import { say, speaksLanguageOf } from "../words.js";
import { EDITOR } from "./editor.js";
import { leave, takeOver } from "./handover.js";
import { Headlines } from "./headlines.js";
import { optionsOf, targetOf } from "./options.js";
import { Schedule } from "./schedule.js";
import { STYLES } from "./styles.js";

/** @typedef {{ context: Context, view: Headlines | Schedule, snapshot?: Snapshot<Item & Feed> }} Shown */

// Relative times change with no message from the server.
const REDRAW_MS = 10_000;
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
  const { view, count, max_per_feed, unread_only, active_only, skip_duplicates } = options;
  const target = targetOf(options);
  if (view === "schedule") return { target, view };
  return { target, view, count, max_per_feed, unread_only, active_only, skip_duplicates };
}

export class FeedwatchCard extends HTMLElement {
  #title = element("bdi");
  #heading = element("h2", { tabindex: "-1" }, this.#title);
  #unread = element("span", { class: "count", dir: "auto" });
  #markAll = iconButton("check-all", say("mark_all_read"), () => this.#markAllRead());
  #trouble = element("p", { class: "trouble", role: "status", dir: "auto" });
  #empty = element("p", { class: "empty", dir: "auto" });
  #addFeed = element("a", { class: "action", href: INTEGRATION_PAGE });
  #body = element("div", { class: "body" });
  #room = element("div", { class: "room" });
  #card = element(
    "ha-card",
    {},
    element("div", { class: "header" }, this.#heading, this.#unread, this.#markAll),
    this.#trouble,
    this.#body,
  );

  /** @type {Hass | undefined} */
  #newestHass;
  /** @type {Hass | undefined} The newest whose language has been loaded. */
  #hass;
  /** @type {Options | undefined} */
  #options;
  /** @type {Shown | undefined} */
  #shown;
  #path = "";
  /** @type {Subscription<Item & Feed> | undefined} */
  #subscription;
  /** @type {number[]} */
  #timers = [];

  static getConfigElement() {
    return document.createElement(EDITOR);
  }

  /** Few items, since the picker makes its whole row as tall as this preview. */
  static getStubConfig() {
    return { count: 5 };
  }

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(
      element("style", {}, STYLES),
      this.#card,
      this.#room,
    );
  }

  /** @param {Record<string, unknown>} config */
  setConfig(config) {
    const options = optionsOf(config);
    if (JSON.stringify(options) === JSON.stringify(this.#options)) return;
    this.#options = options;
    this.#stop();
    this.#shown = undefined;
    this.#start();
  }

  /** Set at every change of any state in the home, so it draws only if it has to. */
  set hass(/** @type {Hass} */ hass) {
    this.#newestHass = hass;
    this.#takeHass();
  }

  #takeHass() {
    const [before, hass] = [this.#hass, this.#newestHass];
    if (!hass || !speaksLanguageOf(hass, () => this.#takeHass())) return;
    this.#hass = hass;
    if (hass.language !== before?.language) this.#shown = undefined;
    if (this.#shown) this.#shown.context.hass = hass;
    if (!this.#shown || hass.connection !== before?.connection) this.#stop();
    if (!this.#subscription) this.#start();
    else if (looksDifferent(hass, before)) this.#render();
  }

  connectedCallback() {
    this.#start();
  }

  disconnectedCallback() {
    this.#stop();
    if (this.#shown && this.#path === location.pathname) leave(this.#place(), this.#shown);
  }

  /** The height in a masonry view, in units of 50 px. */
  getCardSize() {
    const listed = this.#shown?.view.element.childElementCount || (this.#options?.count ?? 1);
    const rows = this.#options?.rotate_seconds ? 1 : listed;
    return 1 + Math.ceil(rows * (this.#options?.compact ? 0.8 : 1.7));
  }

  getGridOptions() {
    return { columns: 12, rows: "auto", min_columns: 6, min_rows: 2 };
  }

  #start() {
    const [hass, options] = [this.#hass, this.#options];
    if (!hass || !options || !this.isConnected || this.#subscription) return;
    const shown = this.#mount({ hass, options, room: this.#room, redraw: () => this.#render() });
    this.#subscription = new Subscription(
      hass.connection,
      requestOf(options),
      (snapshot) => {
        shown.snapshot = snapshot;
        this.#showTrouble("");
      },
      (message) => this.#showTrouble(message),
    );
    this.#timers = [setInterval(() => this.#render(), REDRAW_MS)];
    const { view } = shown;
    if (options.rotate_seconds && view instanceof Headlines) {
      this.#timers.push(setInterval(() => view.rotate(), options.rotate_seconds * 1000));
    }
    this.#render();
  }

  /** @param {Context} context */
  #mount(context) {
    this.#path = location.pathname;
    const own = this.#shown?.view.element.parentNode === this.#body ? this.#shown : undefined;
    const View = context.options.view === "schedule" ? Schedule : Headlines;
    const shown = takeOver(this.#place(), own) ?? { context, view: new View(context) };
    Object.assign(shown.context, context);
    if (shown !== own) this.#body.replaceChildren(shown.view.element, this.#empty, this.#addFeed);
    this.#shown = shown;
    return shown;
  }

  #place() {
    return JSON.stringify([this.#path, this.#options, this.#hass?.language]);
  }

  #stop() {
    this.#subscription?.close();
    this.#subscription = undefined;
    this.#timers.forEach(clearInterval);
  }

  /**
   * The rows stay, so that reading goes on through a restart.
   * @param {string} message empty for none
   */
  #showTrouble(message) {
    setText(this.#trouble, message);
    this.#render();
  }

  #render() {
    const [hass, options] = [this.#hass, this.#options];
    if (!this.#shown || !hass || !options) return;
    const { view, snapshot } = this.#shown;
    const hadFocus = hasFocus(this.#card);
    if (snapshot) view.render(snapshot);
    this.#card.classList.toggle("compact", options.compact);
    this.#renderHeader(options);

    const reason = snapshot ? emptiness(snapshot, options) : "loading";
    setText(this.#empty, say(reason));
    setText(this.#addFeed, say("add_feed"));
    this.#empty.hidden = view.element.childElementCount > 0 || this.#trouble.textContent !== "";
    this.#addFeed.hidden = this.#empty.hidden || reason !== "no_feeds" || !hass.user?.is_admin;

    // Keyboard users keep their place when what they were on has gone.
    const lost = !hasFocus(this.#card) || (this.#markAll.hidden && hasFocus(this.#markAll));
    if (hadFocus && lost) this.#heading.focus({ preventScroll: true });
  }

  /** @param {Options} options */
  #renderHeader({ title, view }) {
    const count = view === "items" ? (this.#shown?.snapshot?.unread ?? 0) : 0;
    setText(this.#title, title ?? say(`title_${view}`));
    setText(this.#unread, say("unread_count", { count }));
    setLabel(this.#markAll, say("mark_all_read"));
    this.#unread.hidden = count === 0;
    this.#markAll.hidden = count === 0;
  }

  #markAllRead() {
    const [hass, options] = [this.#hass, this.#options];
    if (!hass || !options) return;
    run(hass, "mark_read", { ...targetOf(options), with_duplicates: options.skip_duplicates });
  }
}
