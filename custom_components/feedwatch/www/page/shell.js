/** The page's frame: the tabs, the view that the address names, and the feeds, which all views use. */

/** @import { FeedInFull, Hass, PageContext, View } from "../types.js" */

import { looksDifferent } from "../shared/actions.js";
import { element, icon, setAttribute, setText } from "../shared/dom.js";
import { Subscription } from "../shared/subscription.js";
import { say } from "../words.js";
import { addressOf, here, ROOT } from "./address.js";
import { FeedsView } from "./feeds-view.js";
import { OutboxView } from "./outbox-view.js";
import { ReadView } from "./read-view.js";
import { STYLES } from "./styles.js";

// Relative times change with no message from the server.
const REDRAW_MS = 20_000;
const NAVIGATION = ["location-changed", "popstate"];

/**
 * @param {"read" | "feeds" | "outbox"} name
 * @param {string} iconName
 * @param {string} href
 * @param {View} view
 */
function tab(name, iconName, href, view) {
  const link = element("a", { href }, icon(iconName), say(`tab_${name}`));
  return { name, link, view };
}

export class Shell {
  #trouble = element("p", { class: "trouble", role: "status", dir: "auto" });
  #main = element("main");
  /** @type {View | undefined} */
  #view;
  /** @type {Subscription<FeedInFull> | undefined} */
  #subscription;
  /** @type {number | undefined} */
  #timer;
  /** @type {PageContext} */
  #context;
  /** Where the user was when the page was last taken away. */
  #left = "";
  #tabs;

  /** @param {Hass} hass */
  constructor(hass) {
    const context = {
      hass,
      feeds: undefined,
      dialogs: element("div"),
      redraw: () => this.#view?.render(),
      showTrouble: (/** @type {string} */ message) => setText(this.#trouble, message),
    };
    this.#context = context;
    this.#tabs = [
      tab("read", "newspaper-variant-outline", ROOT, new ReadView(context)),
      tab("feeds", "rss", addressOf("feeds"), new FeedsView(context)),
    ];
    if (hass.user?.is_admin) {
      this.#tabs.push(
        tab("outbox", "send-clock-outline", addressOf("outbox"), new OutboxView(context)),
      );
    }
    const links = this.#tabs.map(({ link }) => link);
    const toolbar = element(
      "header",
      { class: "toolbar" },
      element("ha-menu-button"),
      element("h1", {}, say("card_name")),
      element("nav", { class: "tabs", "aria-label": say("card_name") }, ...links),
    );
    const style = element("style", {}, STYLES);
    const parts = [style, toolbar, this.#trouble, this.#main, context.dialogs];
    this.element = element("div", { class: "page" }, ...parts);
  }

  /**
   * Whether what was built once is still right.
   * @param {Hass} hass
   */
  suits({ language, user, connection }) {
    const { hass } = this.#context;
    return (
      language === hass.language &&
      user?.is_admin === hass.user?.is_admin &&
      connection === hass.connection
    );
  }

  /** @param {Hass} hass */
  setHass(hass) {
    const before = this.#context.hass;
    this.#context.hass = hass;
    this.element.classList.toggle("dark", hass.themes.darkMode);
    if (looksDifferent(hass, before)) this.#context.redraw();
  }

  start() {
    const context = this.#context;
    this.#subscription = new Subscription(
      context.hass.connection,
      { view: "feeds" },
      ({ rows }) => {
        context.feeds = rows;
        context.showTrouble("");
        context.redraw();
      },
      context.showTrouble,
    );
    this.#timer = setInterval(context.redraw, REDRAW_MS);
    for (const type of NAVIGATION) window.addEventListener(type, this.#follow);
    this.#follow();
    // Taken out of the document, a dialog stays open but is no longer modal.
    const dialog = context.dialogs.querySelector("dialog[open]");
    if (dialog instanceof HTMLDialogElement) {
      dialog.close();
      if (this.#left === location.pathname) dialog.showModal();
    }
  }

  stop() {
    this.#left = location.pathname;
    this.#subscription?.close();
    this.#subscription = undefined;
    this.#view?.stop();
    clearInterval(this.#timer);
    for (const type of NAVIGATION) window.removeEventListener(type, this.#follow);
  }

  #follow = () => {
    if (!`${location.pathname}/`.startsWith(`${ROOT}/`)) return;
    const { place } = here();
    const current = this.#tabs.find(({ name }) => name === place) ?? this.#tabs[0];
    for (const one of this.#tabs) {
      setAttribute(one.link, "aria-current", one === current ? "page" : null);
    }
    if (current && current.view !== this.#view) {
      this.#view?.stop();
      this.#view = current.view;
      this.#main.replaceChildren(current.view.element);
    }
    this.#view?.follow();
    this.#view?.render();
  };
}
