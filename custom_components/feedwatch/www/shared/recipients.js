/** Who can be sent a notification, and by which call. */

/** @import { Call, Hass } from "../types.js" */

/**
 * @param {Hass} hass
 * @param {string} entityId
 */
export function nameOf({ states }, entityId) {
  return states[entityId]?.attributes.friendly_name ?? entityId;
}

/**
 * The notify entities, which `notify.send_message` takes, and then the notify actions.
 * @param {Hass} hass
 */
export function recipients(hass) {
  const entities = Object.keys(hass.states).filter((id) => id.startsWith("notify."));
  const actions = Object.keys(hass.services.notify ?? {})
    .filter((name) => name !== "send_message")
    .map((name) => `notify.${name}`);
  const all = new Set([...entities.sort(), ...actions.sort()]);
  return [...all].map((value) => ({ value, label: nameOf(hass, value) }));
}

/**
 * @param {Hass} hass
 * @param {string} recipient a notify action or entity
 * @returns {Pick<Call, "action" | "target">}
 */
export function addressTo({ states, services }, recipient) {
  const isEntity = states[recipient] && !services.notify?.[recipient.slice("notify.".length)];
  return isEntity
    ? { action: "notify.send_message", target: { entity_id: [recipient] } }
    : { action: recipient, target: {} };
}
