/** Polling feeds now, and what each shows of it: that it is trying, and then the outcome. */

/** @import { Context, Outcome } from "../types.js" */

import { say } from "../words.js";
import { reported } from "./actions.js";

const SHOWN_MS = 20_000;

/** @type {Map<string, { outcome?: Outcome }>} */
const attempts = new Map();

/** @param {string} deviceId */
export function isRefreshing(deviceId) {
  return attempts.has(deviceId) && !attempts.get(deviceId)?.outcome;
}

/** @param {string} deviceId */
export function refreshNote(deviceId) {
  const outcome = attempts.get(deviceId)?.outcome;
  if (!outcome) return isRefreshing(deviceId) ? say("refreshing") : "";
  const { result, new_items: count = 0 } = outcome;
  return count > 0 ? say("refresh_found", { count }) : say(`refresh_${result}`);
}

/**
 * @param {Pick<Context, "hass" | "redraw">} context
 * @param {string[]} deviceIds
 */
export async function refresh(context, deviceIds) {
  /** @type {Map<string, { outcome?: Outcome }>} */
  const own = new Map(deviceIds.filter((id) => !isRefreshing(id)).map((id) => [id, {}]));
  if (own.size === 0) return;
  for (const [id, attempt] of own) attempts.set(id, attempt);
  context.redraw();
  const forget = () => {
    for (const [id, attempt] of own) {
      if (attempts.get(id) === attempt) attempts.delete(id);
    }
    context.redraw();
  };
  const poll = async () => {
    /** @type {Record<string, Outcome>} */
    const outcomes = await context.hass.callWS({
      type: "feedwatch/refresh",
      device_id: [...own.keys()],
    });
    for (const [id, attempt] of own) attempt.outcome = outcomes[id];
    context.redraw();
  };
  setTimeout(forget, (await reported(context.hass, poll())) ? SHOWN_MS : 0);
}
