/** What the card and the page have in common: when they are drawn, and their subscriptions. */

/** @import { Hass, Snapshot } from "../types.js" */

import { html, LitElement } from "../vendor/lit.js";
import { speaksLanguageOf } from "../words.js";
import { keepFocus, keepScroll } from "./place.js";
import { Subscription } from "./subscription.js";

const REDRAW = "feedwatch-redraw";
// Relative times change with no message from the server.
const REDRAW_MS = 10_000;

/** Draws every screen at once. It is an event, since these modules may be loaded twice. */
export function redraw() {
  window.dispatchEvent(new Event(REDRAW));
}

export class Screen extends LitElement {
  /** @type {Hass | undefined} */
  #hass;
  /** @type {number | undefined} */
  #timer;
  /** @type {Map<string, Subscription<unknown>>} By their request. */
  #subscriptions = new Map();
  /** @type {Set<string>} The requests that this drawing has followed. */
  #followed = new Set();

  /** Nothing is drawn before there is one. */
  get hass() {
    return /** @type {Hass} */ (this.#hass);
  }

  /** Set at every change of any state in the home, so it draws only if it has to. */
  set hass(hass) {
    const before = this.#hass;
    this.#hass = hass;
    const drawn = /** @type {const} */ (["locale", "user", "localize", "themes"]);
    if (drawn.some((part) => hass[part] !== before?.[part])) this.requestUpdate();
  }

  connectedCallback() {
    super.connectedCallback();
    window.addEventListener(REDRAW, this.#redraw);
    this.#timer = setInterval(this.#redraw, REDRAW_MS);
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    window.removeEventListener(REDRAW, this.#redraw);
    clearInterval(this.#timer);
    this.#closeUnfollowed();
  }

  shouldUpdate() {
    const hass = this.#hass;
    return !!hass && this.isConnected && speaksLanguageOf(hass, () => this.requestUpdate());
  }

  /** @param {Map<string, unknown>} changed */
  update(changed) {
    const root = /** @type {ShadowRoot} */ (this.renderRoot.getRootNode());
    keepScroll(root, () => keepFocus(root, () => super.update(changed)));
    this.#closeUnfollowed();
  }

  /**
   * What the server shows for a request. The subscription lasts while each drawing asks for it.
   * @template Row
   * @param {object} request the fields of `feedwatch/subscribe`
   */
  follow(request) {
    const key = JSON.stringify(request);
    const subscription =
      this.#subscriptions.get(key) ??
      new Subscription(this.hass.connection, request, () => this.requestUpdate());
    this.#subscriptions.set(key, subscription);
    this.#followed.add(key);
    return /** @type {Snapshot<Row> | undefined} */ (subscription.snapshot);
  }

  /** Why what is shown may be out of date, or nothing. */
  get trouble() {
    return [...this.#followed].map((key) => this.#subscriptions.get(key)?.trouble).find(Boolean);
  }

  renderTrouble() {
    return html`<p class="trouble" role="status" dir="auto">${this.trouble}</p>`;
  }

  #redraw = () => {
    this.requestUpdate();
    this.performUpdate();
  };

  #closeUnfollowed() {
    for (const [key, subscription] of this.#subscriptions) {
      if (this.#followed.has(key)) continue;
      subscription.close();
      this.#subscriptions.delete(key);
    }
    this.#followed.clear();
  }
}
