/** The card's element: its header, its states, and the view in it. */

/** @import { Context, Hass, Options, Snapshot } from "./types.js" */

import { run } from "./actions.js";
import { button, element, hasFocus, icon, setText } from "./dom.js";
import { EDITOR } from "./editor.js";
import { leave, takeOver } from "./handover.js";
import { ItemList } from "./item-list.js";
import { optionsOf, targetOf } from "./options.js";
import { Schedule } from "./schedule.js";
import { STYLES } from "./styles.js";
import { Subscription } from "./subscription.js";
import { say } from "./words.js";

/** @typedef {{ context: Context, view: ItemList | Schedule, snapshot?: Snapshot }} Shown */

// Relative times change with no message from the server.
const REDRAW_MS = 10_000;
const INTEGRATION_PAGE = "/config/integrations/integration/feedwatch";

/**
 * Why there is no row.
 * @param {Snapshot} snapshot
 * @param {Options} options
 */
function emptiness({ feed_count }, { feeds, labels, unread_only }) {
  if (feed_count > 0) return unread_only ? "no_unread" : "no_items";
  return feeds.length + labels.length > 0 ? "no_such_feeds" : "no_feeds";
}

export class FeedwatchCard extends HTMLElement {
  #title = element("bdi");
  #heading = element("h2", { tabindex: "-1" }, this.#title);
  #unread = element("span", { class: "count", dir: "auto" });
  #markAll = button("round", () => this.#markAllRead(), icon("check-all"));
  #trouble = element("p", { class: "trouble", role: "status", dir: "auto" });
  #empty = element("p", { class: "empty", dir: "auto" });
  #addFeed = element("a", { class: "action", href: INTEGRATION_PAGE }, say("add_feed"));
  #body = element("div", { class: "body" });
  #card = element(
    "ha-card",
    {},
    element("div", { class: "header" }, this.#heading, this.#unread, this.#markAll),
    this.#trouble,
    this.#body,
  );

  /** @type {Hass | undefined} */
  #hass;
  /** @type {Options | undefined} */
  #options;
  /** @type {Shown | undefined} */
  #shown;
  #path = "";
  /** @type {Subscription | undefined} */
  #subscription;
  /** @type {number | undefined} */
  #timer;

  static getConfigElement() {
    return document.createElement(EDITOR);
  }

  /** Few items, since the picker makes its whole row as tall as this preview. */
  static getStubConfig() {
    return { count: 5 };
  }

  constructor() {
    super();
    this.#markAll.title = say("mark_all_read");
    this.#markAll.setAttribute("aria-label", say("mark_all_read"));
    this.attachShadow({ mode: "open" }).append(element("style", {}, STYLES), this.#card);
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
    const before = this.#hass;
    this.#hass = hass;
    if (this.#shown) this.#shown.context.hass = hass;
    if (hass.connection !== before?.connection) this.#stop();
    if (!this.#subscription) this.#start();
    else if (hass.locale !== before?.locale || hass.user !== before.user) this.#render();
  }

  connectedCallback() {
    this.#start();
  }

  disconnectedCallback() {
    this.#stop();
    // A user who has gone to another page does not expect the audio to start again.
    if (this.#shown && this.#path === location.pathname) leave(this.#place(), this.#shown);
  }

  /** The height in a masonry view, in units of 50 px. */
  getCardSize() {
    const rows = this.#shown?.view.element.childElementCount || (this.#options?.count ?? 1);
    return 1 + Math.ceil(rows * (this.#options?.compact ? 0.8 : 1.7));
  }

  getGridOptions() {
    return { columns: 12, rows: "auto", min_columns: 6, min_rows: 2 };
  }

  #start() {
    const [hass, options] = [this.#hass, this.#options];
    if (!hass || !options || !this.isConnected || this.#subscription) return;
    const shown = this.#mount({ hass, options, redraw: () => this.#render() });
    const { view, count, unread_only } = options;
    this.#subscription = new Subscription(
      hass.connection,
      { target: targetOf(options), view, count, unread_only },
      (snapshot) => {
        shown.snapshot = snapshot;
        this.#showTrouble("");
      },
      (message) => this.#showTrouble(message),
    );
    this.#timer = setInterval(() => this.#render(), REDRAW_MS);
    this.#render();
  }

  /** @param {Context} context */
  #mount(context) {
    this.#path = location.pathname;
    const own = this.#shown?.view.element.parentNode === this.#body ? this.#shown : undefined;
    const View = context.options.view === "schedule" ? Schedule : ItemList;
    const shown = takeOver(this.#place(), own) ?? { context, view: new View(context) };
    Object.assign(shown.context, context);
    if (shown !== own) this.#body.replaceChildren(shown.view.element, this.#empty, this.#addFeed);
    this.#shown = shown;
    return shown;
  }

  #place() {
    return JSON.stringify([this.#path, this.#options]);
  }

  #stop() {
    this.#subscription?.close();
    this.#subscription = undefined;
    clearInterval(this.#timer);
  }

  /**
   * The rows stay, so that reading and listening go on through a restart.
   * @param {string} message empty for none
   */
  #showTrouble(message) {
    setText(this.#trouble, message);
    this.#render();
  }

  #render() {
    if (!this.#shown) return;
    const { context, view, snapshot } = this.#shown;
    const { options, hass } = context;
    const hadFocus = hasFocus(this.#card);
    if (snapshot) view.render(snapshot);
    this.#card.classList.toggle("compact", options.compact);
    this.#renderHeader(options);

    const reason = snapshot ? emptiness(snapshot, options) : "loading";
    setText(this.#empty, say(reason));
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
    this.#unread.hidden = count === 0;
    this.#markAll.hidden = count === 0;
  }

  #markAllRead() {
    if (this.#hass && this.#options) run(this.#hass, "mark_read", targetOf(this.#options));
  }
}
