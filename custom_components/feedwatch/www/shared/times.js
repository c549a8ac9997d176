/** Times in the user's language, clock format and time zone. */

/** @import { Hass } from "../types.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["week", 7 * DAY],
  ["day", DAY],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
];

/** @type {Map<string, Intl.RelativeTimeFormat | Intl.DateTimeFormat | Intl.NumberFormat>} */
const formats = new Map();

/**
 * Making a format is slow, and a schedule may show two thousand times.
 * @template {Intl.RelativeTimeFormat | Intl.DateTimeFormat | Intl.NumberFormat} Format
 * @template Settings
 * @param {new (language: string, settings: Settings) => Format} Kind
 * @param {Hass} hass
 * @param {Settings} settings
 */
function format(Kind, { locale }, settings) {
  const key = JSON.stringify([locale.language, settings]);
  if (!formats.has(key)) formats.set(key, new Kind(locale.language, settings));
  return /** @type {Format} */ (formats.get(key));
}

/**
 * @param {number} distance from now in milliseconds, negative in the past
 * @param {Hass} hass
 * @param {Intl.RelativeTimeFormatStyle} style
 * @returns {string | undefined} nothing within a minute of now
 */
function relative(distance, hass, style) {
  // Straight after an hourly poll, the next one is "in 1 hour" and not "in 60 minutes".
  const reach = distance > 0 ? distance * 1.01 : -distance;
  const found = UNITS.find(([, length]) => reach >= length);
  if (!found) return undefined;
  const [unit, length] = found;
  // A poll that is 119 minutes away is "in 2 hours", but an item of that age is "1 hour ago".
  const amount = distance > 0 ? Math.round(distance / length) : Math.trunc(distance / length);
  return format(Intl.RelativeTimeFormat, hass, { style }).format(amount, unit);
}

/**
 * A time that has passed, even if the browser's clock is behind.
 * @param {string} time
 * @param {Hass} hass
 * @param {Intl.RelativeTimeFormatStyle} [style]
 */
export function ago(time, hass, style = "long") {
  return relative(Math.min(0, Date.parse(time) - Date.now()), hass, style) ?? say("just_now");
}

/**
 * @param {string} time
 * @param {Hass} hass
 */
export function ahead(time, hass) {
  const distance = Date.parse(time) - Date.now();
  return distance <= 0 ? say("due") : (relative(distance, hass, "long") ?? say("soon"));
}

/**
 * A length of time in its largest unit, such as "3 days".
 * @param {number} seconds
 * @param {Hass} hass
 */
export function span(seconds, hass) {
  const [unit, length] = UNITS.find(([, ms]) => seconds * 1000 >= ms) ?? ["minute", MINUTE];
  return amountOf(Math.max(1, Math.round((seconds * 1000) / length)), unit, "long", hass);
}

/**
 * The length of an episode, such as "96 min".
 * @param {number} seconds
 * @param {Hass} hass
 */
export function minutes(seconds, hass) {
  return amountOf(Math.max(1, Math.round(seconds / 60)), "minute", "short", hass);
}

/**
 * @param {number} amount
 * @param {string} unit
 * @param {"long" | "short"} unitDisplay
 * @param {Hass} hass
 */
function amountOf(amount, unit, unitDisplay, hass) {
  /** @type {Intl.NumberFormatOptions} */
  const settings = { style: "unit", unit, unitDisplay };
  return format(Intl.NumberFormat, hass, settings).format(amount);
}

/**
 * A time as a `datetime-local` field holds it, on the clock that the user has chosen.
 * @param {string} time
 * @param {Hass} hass
 */
export function toField(time, { locale, config }) {
  const timeZone = locale.time_zone === "server" ? config.time_zone : undefined;
  // Swedish writes dates as ISO 8601 does.
  return new Date(time).toLocaleString("sv", { timeZone }).replace(" ", "T").slice(0, 16);
}

/**
 * A `datetime-local` field's value for an action, to which a time with no zone is the home's.
 * @param {string} value
 * @param {Hass} hass
 */
export function fromField(value, { locale }) {
  return locale.time_zone === "server" ? value : new Date(value).toISOString();
}

/**
 * @param {string} time
 * @param {Hass} hass
 * @param {Intl.DateTimeFormatOptions} day how to name the day
 */
export function absolute(time, hass, day) {
  /** @type {Intl.DateTimeFormatOptions} */
  const settings = { ...day, hour: "numeric", minute: "2-digit" };
  const { time_format: clock, time_zone: zone } = hass.locale;
  if (clock === "12" || clock === "24") settings.hourCycle = clock === "12" ? "h12" : "h23";
  if (zone === "server") settings.timeZone = hass.config.time_zone;
  return format(Intl.DateTimeFormat, hass, settings).format(Date.parse(time));
}

/**
 * `text`, with the exact time as its tooltip.
 * @param {string} text
 * @param {string} time
 * @param {Hass} hass
 */
export function timeElement(text, time, hass) {
  const exact = absolute(time, hass, { year: "numeric", month: "long", day: "numeric" });
  return html`<time dir="auto" datetime=${time} title=${exact}>${text}</time>`;
}

/** @type {(time: string | null, hass: Hass) => unknown} */
export const nextPoll = (time, hass) =>
  time ? timeElement(ahead(time, hass), time, hass) : say("not_scheduled");
