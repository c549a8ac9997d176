/** Defines the page in the sidebar. */

import { Shell } from "./page/shell.js";
import { STYLES } from "./page/styles.js";
import { LitElement } from "./vendor/lit.js";

const PAGE = "feedwatch-page";

/**
 * The frontend makes the element anew after the tab has been hidden for five minutes. The shell
 * outlasts that, so that a reader comes back to the same place.
 * @type {Shell}
 */
let shell;

class FeedwatchPage extends LitElement {
  static styles = STYLES;

  set hass(/** @type {Shell["hass"]} */ hass) {
    shell.hass = hass;
  }

  connectedCallback() {
    super.connectedCallback();
    this.renderRoot.append(shell);
  }
}

// After an upgrade, an open tab loads this module again from a new address.
if (!customElements.get(PAGE)) {
  customElements.define("feedwatch-shell", Shell);
  shell = new Shell();
  customElements.define(PAGE, FeedwatchPage);
}
