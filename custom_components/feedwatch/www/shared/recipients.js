/** Who can be sent a notification. */

/** @import { Hass, Recipient } from "../types.js" */

/**
 * @param {Hass} hass
 * @param {string} entityId
 */
export function nameOf({ states }, entityId) {
  return states[entityId]?.attributes.friendly_name ?? entityId;
}

/**
 * Each phone is there once. A user who is no administrator has only their own.
 * @param {Hass} hass
 * @returns {Promise<Recipient[]>}
 */
export function recipients(hass) {
  return hass.callWS({ type: "feedwatch/recipients" });
}
