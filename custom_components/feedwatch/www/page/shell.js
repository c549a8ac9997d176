/** The page's frame: the tabs, the view that the address names, and the feeds, which all views use. */

/** @import { FeedInFull, Topic } from "../types.js" */

import { icon } from "../shared/dom.js";
import { redraw, Screen } from "../shared/screen.js";
import { classMap, html, nothing } from "../vendor/lit.js";
import { say } from "../words.js";
import { addressOf, here, ROOT } from "./address.js";
import { appsView } from "./apps-view.js";
import { renderDialog } from "./dialog.js";
import { FeedsView } from "./feeds-view.js";
import { outboxView } from "./outbox-view.js";
import { ReadView } from "./read-view.js";

const TABS = /** @type {const} */ ([
  { name: "read", iconName: "newspaper-variant-outline", href: ROOT },
  { name: "feeds", iconName: "rss", href: addressOf("feeds") },
  { name: "outbox", iconName: "send-clock-outline", href: addressOf("outbox") },
  { name: "apps", iconName: "cellphone-link", href: addressOf("apps") },
]);

export class Shell extends Screen {
  /** @type {FeedInFull[] | undefined} */
  feeds;
  /** @type {Topic[]} */
  topics = [];
  /** Whether the address came by Back or Forward. */
  cameBack = false;
  #read = new ReadView(this);
  #feeds = new FeedsView();
  #listening = new AbortController();

  /** It is drawn in the page's own shadow root. */
  createRenderRoot() {
    return this;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    window.addEventListener("location-changed", this.#onAddress, { signal });
    window.addEventListener("popstate", this.#onAddress, { signal });
    // Before the frontend, which has a use of its own for M.
    window.addEventListener("keydown", this.#read.onKey, { signal, capture: true });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#listening.abort();
    this.#read.disconnected();
    this.#feeds.clearSelection();
  }

  /** @param {Event} event */
  #onAddress = ({ type }) => {
    this.cameBack = type === "popstate";
    redraw();
  };

  shouldUpdate() {
    return `${location.pathname}/`.startsWith(`${ROOT}/`) && super.shouldUpdate();
  }

  render() {
    const tabs = TABS.filter(({ name }) => name !== "outbox" || this.hass.user?.is_admin);
    const current = tabs.find(({ name }) => name === here().place)?.name ?? "read";
    const snapshot = this.follow({ view: "feeds" });
    if (snapshot) [this.feeds, this.topics] = [snapshot.rows, snapshot.topics ?? []];
    if (current !== "feeds") this.#feeds.clearSelection();
    const views = {
      read: () => this.#read.render(),
      feeds: () => this.#feeds.render(this),
      outbox: () => outboxView(this),
      apps: () => appsView(this),
    };
    const view = views[current]();
    return html`
      <div class="page ${classMap({ dark: this.hass.themes.darkMode })}">
        <header class="toolbar">
          <ha-menu-button></ha-menu-button>
          <h1>${say("card_name")}</h1>
          <nav class="tabs" aria-label=${say("card_name")}>
            ${tabs.map(
              ({ name, iconName, href }) => html`
              <a href=${href} aria-current=${name === current ? "page" : nothing}>
                ${icon(iconName)}${say(`tab_${name}`)}
              </a>`,
            )}
          </nav>
        </header>
        ${this.renderTrouble()}
        <main>${view}</main>
        ${renderDialog(this.hass)}
      </div>`;
  }

  updated() {
    this.#read.updated();
    // A dialog that is new, or was taken out of the document, is not yet modal.
    const dialog = this.querySelector("dialog");
    if (!dialog || dialog.matches(":modal")) return;
    dialog.removeAttribute("open");
    dialog.showModal();
  }
}
