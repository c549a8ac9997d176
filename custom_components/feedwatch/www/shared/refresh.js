/** Polling feeds now, and what each shows of it: that it is trying, and then the outcome. */

/** @import { Hass, Outcome } from "../types.js" */

import { say } from "../words.js";
import { reported } from "./actions.js";
import { redraw } from "./screen.js";

const SHOWN_MS = 20_000;

/** @type {Set<string>} */
const underWay = new Set();
/** @type {Map<string, Outcome & { at: number }>} */
const outcomes = new Map();

/** @param {string} deviceId */
export const isRefreshing = (deviceId) => underWay.has(deviceId);

/** @param {string} deviceId */
export function refreshNote(deviceId) {
  if (underWay.has(deviceId)) return say("refreshing");
  const { result, new_items: count = 0, at = 0 } = outcomes.get(deviceId) ?? {};
  if (!result || Date.now() - at > SHOWN_MS) return "";
  return count > 0 ? say("refresh_found", { count }) : say(`refresh_${result}`);
}

/** @type {(hass: Hass, deviceIds: string[]) => Promise<void>} */
export async function refresh(hass, deviceIds) {
  const device_id = deviceIds.filter((id) => !underWay.has(id));
  if (device_id.length === 0) return;
  for (const id of device_id) underWay.add(id);
  redraw();
  /** @type {Promise<Record<string, Outcome>>} */
  const polled = hass.callWS({ type: "feedwatch/refresh", device_id });
  const found = (await reported(hass, polled)) ? Object.entries(await polled) : [];
  for (const [id, outcome] of found) outcomes.set(id, { ...outcome, at: Date.now() });
  for (const id of device_id) underWay.delete(id);
  redraw();
}
