/** What an alert adds to its headline: how severe it is, where, for how long, and what to do. */

/** @import { Hass, Item } from "../types.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { directionOf, shownIf } from "./dom.js";
import { absolute } from "./times.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short" };

/** @param {Item} item */
export const isActiveAlert = ({ alert, active }) => Boolean(alert && active);

/**
 * The classes that give an active alert its colour.
 * @param {Item} item
 */
export const alertClasses = (item) => (isActiveAlert(item) ? `alert ${item.alert?.severity}` : "");

/** @type {(text: string | null, kind: string) => unknown} */
const line = (text, kind) =>
  text && html`<span class=${kind} dir=${directionOf(text)}>${text}</span>`;

/** @type {(hass: Hass, item: Item) => unknown} */
export function alertFacts(hass, { alert, active }) {
  if (!alert) return undefined;
  if (!active) return html`<span class="note">${say("alert_inactive")}</span>`;
  const { severity, areas, starts, ends, instruction } = alert;
  const isAhead = starts && Date.parse(starts) > Date.now();
  const from = isAhead && say("alert_from", { time: absolute(starts, hass, DAY) });
  return html`
    <span class="period">
      <span class="severity">${say(`severity_${severity}`)}</span>
      ${shownIf(from, html`<span>${from}</span>`)}
      ${ends && html`<span>${say("alert_until", { time: absolute(ends, hass, DAY) })}</span>`}
    </span>
    ${line(areas.join(" · "), "areas")}
    ${line(instruction, "instruction")}`;
}
