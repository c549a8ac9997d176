/** The actions that the card calls. The frontend shows a failure as a toast. */

/** @import { Hass, Item, Target } from "./types.js" */

import { webAddress } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {Hass} hass
 * @param {"mark_read" | "refresh"} action
 * @param {Target} target
 * @param {object} [data]
 * @returns {Promise<boolean>} whether it worked
 */
export function run(hass, action, target, data = {}) {
  return hass.callService("feedwatch", action, data, target).then(
    () => true,
    () => false,
  );
}

/**
 * @param {Hass} hass
 * @param {string} notify a notify action or entity
 * @param {Item} item
 */
function notification(hass, notify, item) {
  const link = webAddress(item.link);
  const data = { title: item.feed_name, message: [item.title, link].filter(Boolean).join("\n") };
  if (hass.states[notify] && !hass.services.notify?.[notify.slice("notify.".length)]) {
    return { action: "notify.send_message", target: { entity_id: notify }, data };
  }
  // With these, a tap opens the article: `url` on iOS and `clickAction` on Android.
  const tap = link && notify.startsWith("notify.mobile_app_") && { url: link, clickAction: link };
  return { action: notify, data: { ...data, ...(tap && { data: tap }) } };
}

/**
 * Puts a notification of an item into the outbox.
 * @param {Hass} hass
 * @param {string} notify a notify action or entity
 * @param {Item} item
 * @param {{ at: string } | { delay: string }} when
 * @returns {Promise<string | undefined>} when it will be sent, if it was stored
 */
export function remind(hass, notify, item, when) {
  const name = say("reminder_name", { title: item.title || item.feed_name });
  const delivery = { ...notification(hass, notify, item), ...when, name };
  return hass.callService("feedwatch", "schedule_delivery", delivery, undefined, true, true).then(
    ({ response }) => /** @type {{ at: string }} */ (response).at,
    () => undefined,
  );
}
