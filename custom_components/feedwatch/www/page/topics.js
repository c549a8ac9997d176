/** The dialogs that make a topic of a search, and that change and delete one. */

/** @import { Hass, Topic } from "../types.js" */

import { ask, call } from "../shared/actions.js";
import { button } from "../shared/dom.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { addressOf, here, leaveLayerFor, ROOT } from "./address.js";
import { field, openDialog } from "./dialog.js";
import { openSettings } from "./feed-settings.js";
import { requestHere } from "./listing.js";

/** @param {string} name */
const nameInput = (name) => html`<input name="name" value=${name} required dir="auto">`;

/** @param {Hass} hass */
export function keepAsTopic(hass) {
  const { place, id } = here();
  const { search } = requestHere();
  const within = { feeds: place === "feed" ? [id] : [], labels: place === "label" ? [id] : [] };
  openDialog({
    title: say("keep_as_topic"),
    content: field(say("name"), nameInput(search), say("topic_help")),
    confirm: say("add"),
    submit: async (values) => {
      /** @type {{ device_id: string }} */
      const { device_id } = await ask(hass, "add_topic", { ...values, ...within, search });
      leaveLayerFor(addressOf("topic", device_id));
    },
  });
}

/** @type {(hass: Hass, topic: Topic) => void} */
export function editTopic(hass, topic) {
  const { device_id, subentry_id, name } = topic;
  openDialog({
    title: say("settings_of", { name }),
    content: html`
      ${field(say("name"), nameInput(name))}
      ${button("link", say("topic_settings"), () => openSettings(subentry_id))}
      ${button("link", say("delete"), () => deleteTopic(hass, topic))}`,
    confirm: say("save_changes"),
    submit: (values) => call(hass, "update_topic", { device_id, ...values }),
  });
}

/** @type {(hass: Hass, topic: Topic) => void} */
function deleteTopic(hass, { device_id, name }) {
  openDialog({
    title: say("delete_topic", { name }),
    content: html`<p>${say("delete_topic_warning")}</p>`,
    confirm: say("delete"),
    destructive: true,
    submit: async () => {
      await call(hass, "remove_topic", { device_id });
      leaveLayerFor(ROOT);
    },
  });
}
