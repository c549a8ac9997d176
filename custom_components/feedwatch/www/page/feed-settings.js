/**
 * Opens a feed's own form. Home Assistant has no address for it, so this goes to the integration's
 * list and presses the feed's cog. Should the frontend change, the user is left at the list.
 */

import { leaveLayerFor } from "./address.js";

const INTEGRATION_PAGE = "/config/integrations/integration/feedwatch";
const LOOK_MS = 200;
const PATIENCE_MS = 30_000;

/** @typedef {Element & { data?: { subEntry?: { subentry_id: string } } }} SubentryRow */

/** @type {(root: Document | ShadowRoot) => Generator<SubentryRow>} */
function* subentryRows(root) {
  for (const element of root.querySelectorAll("*")) {
    if (element.localName === "ha-config-sub-entry-row") yield element;
    else if (element.shadowRoot) yield* subentryRows(element.shadowRoot);
  }
}

/** @param {string} subentryId */
export async function openSettings(subentryId) {
  leaveLayerFor(INTEGRATION_PAGE);
  const end = Date.now() + PATIENCE_MS;
  while (Date.now() < end && location.pathname === INTEGRATION_PAGE) {
    const rows = [...subentryRows(document)];
    const row = rows.find(({ data }) => data?.subEntry?.subentry_id === subentryId);
    const cog = row?.shadowRoot?.querySelector('ha-icon-button[slot="end"]');
    row?.scrollIntoView({ block: "center" });
    if (cog instanceof HTMLElement) return cog.click();
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}
