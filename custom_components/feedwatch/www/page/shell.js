/** The page's frame: the tabs, the view that the address names, and the feeds, which all views use. */

/** @import { FeedInFull } from "../types.js" */

import { icon } from "../shared/dom.js";
import { redraw, Screen } from "../shared/screen.js";
import { classMap, html, nothing } from "../vendor/lit.js";
import { say } from "../words.js";
import { addressOf, here, ROOT } from "./address.js";
import { renderDialog } from "./dialog.js";
import { FeedsView } from "./feeds-view.js";
import { outboxView } from "./outbox-view.js";
import { ReadView } from "./read-view.js";

const TABS = /** @type {const} */ ([
  { name: "read", iconName: "newspaper-variant-outline", href: ROOT },
  { name: "feeds", iconName: "rss", href: addressOf("feeds") },
  { name: "outbox", iconName: "send-clock-outline", href: addressOf("outbox") },
]);

export class Shell extends Screen {
  /** @type {FeedInFull[] | undefined} */
  feeds;
  #views = { read: new ReadView(this), feeds: new FeedsView(), outbox: { render: outboxView } };
  #listening = new AbortController();

  /** It is drawn in the page's own shadow root. */
  createRenderRoot() {
    return this;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    window.addEventListener("location-changed", redraw, { signal });
    window.addEventListener("popstate", redraw, { signal });
    // Before the frontend, which has a use of its own for M.
    window.addEventListener("keydown", this.#views.read.onKey, { signal, capture: true });
    this.#views.read.restoreScroll();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#listening.abort();
  }

  shouldUpdate() {
    return `${location.pathname}/`.startsWith(`${ROOT}/`) && super.shouldUpdate();
  }

  render() {
    const tabs = TABS.filter(({ name }) => name !== "outbox" || this.hass.user?.is_admin);
    const current = tabs.find(({ name }) => name === here().place)?.name ?? "read";
    this.feeds = this.follow({ view: "feeds" })?.rows ?? this.feeds;
    const view = this.#views[current].render(this);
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

  /** A dialog that is new, or was taken out of the document, is not yet modal. */
  updated() {
    const dialog = this.querySelector("dialog");
    if (!dialog || dialog.matches(":modal")) return;
    dialog.removeAttribute("open");
    dialog.showModal();
  }
}
