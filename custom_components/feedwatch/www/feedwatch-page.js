/** Defines the page in the sidebar. */

/** @import { Hass } from "./types.js" */

import { Shell } from "./page/shell.js";
import { speaksLanguageOf } from "./words.js";

const PAGE = "feedwatch-page";

/**
 * The frontend makes the element anew after the tab has been hidden for five minutes. The shell
 * outlasts that, so that a reader comes back to the same place.
 * @type {Shell | undefined}
 */
let shell;

class FeedwatchPage extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  /** @type {Hass | undefined} */
  #hass;

  set hass(/** @type {Hass} */ hass) {
    this.#hass = hass;
    this.#show();
  }

  connectedCallback() {
    this.#show();
  }

  disconnectedCallback() {
    if (shell?.element.parentNode !== this.#root) return;
    shell.stop();
    shell.element.remove();
  }

  #show() {
    const hass = this.#hass;
    if (!hass || !this.isConnected || !speaksLanguageOf(hass, () => this.#show())) return;
    if (!shell?.suits(hass)) {
      shell?.stop();
      shell = new Shell(hass);
    }
    shell.setHass(hass);
    if (shell.element.parentNode === this.#root) return;
    // The element before this one may not have been removed yet.
    if (shell.element.parentNode) shell.stop();
    this.#root.replaceChildren(shell.element);
    shell.start();
  }
}

// After an upgrade, an open tab loads this module again from a new address.
if (!customElements.get(PAGE)) customElements.define(PAGE, FeedwatchPage);
