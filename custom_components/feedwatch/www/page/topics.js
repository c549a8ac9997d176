/** "Keep as a topic": a search becomes a topic. */

/** @import { Hass } from "../types.js" */

import { ask } from "../shared/actions.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { addressOf, here, leaveLayerFor } from "./address.js";
import { field, openDialog } from "./dialog.js";
import { requestHere } from "./listing.js";

/** @param {Hass} hass */
export function keepAsTopic(hass) {
  const { place, id } = here();
  const { search } = requestHere();
  const within = { feeds: place === "feed" ? [id] : [], labels: place === "label" ? [id] : [] };
  const name = html`<input name="name" value=${search} required dir="auto">`;
  openDialog({
    title: say("keep_as_topic"),
    content: field(say("name"), name, say("topic_help")),
    confirm: say("add"),
    submit: async (values) => {
      /** @type {{ device_id: string }} */
      const { device_id } = await ask(hass, "add_topic", { ...values, ...within, search });
      leaveLayerFor(addressOf("topic", device_id));
    },
  });
}
