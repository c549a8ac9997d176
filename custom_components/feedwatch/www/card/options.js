/** Checks a card's configuration, and fills in the defaults. */

/** @import { Options, Target } from "../types.js" */
/** @import { Word } from "../words.js" */

import { say } from "../words.js";

/** The lowest and highest value of each option that is a number. */
export const RANGES = {
  count: { min: 1, max: 100 },
  max_per_feed: { min: 1, max: 100 },
  rotate_seconds: { min: 0, max: 3600 },
};

/** @type {Readonly<Options>} */
export const DEFAULTS = {
  view: "items",
  title: undefined,
  feeds: [],
  labels: [],
  count: 10,
  max_per_feed: undefined,
  rotate_seconds: 0,
  pictures: true,
  compact: false,
  unread_only: false,
  active_only: false,
  skip_duplicates: false,
  marks: "own",
  notify_action: undefined,
};

/** @typedef {(value: unknown) => boolean} Check */

/** @type {(pattern: RegExp) => Check} */
const textLike = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {Check} */
const isSwitch = (value) => typeof value === "boolean";
/** @type {(range: { min: number, max: number }) => [Check, Word, Record<string, number>]} */
const wholeNumber = (range) => [
  (value) => Number.isInteger(value) && Number(value) >= range.min && Number(value) <= range.max,
  "invalid_number",
  range,
];

/** @type {Record<keyof Options, [Check, Word, Record<string, number>?]>} */
const CHECKS = {
  view: [textLike(/^(items|schedule)$/), "invalid_view"],
  title: [(value) => typeof value === "string", "invalid_text"],
  feeds: [listOf(textLike(/^[0-9a-f]{32}$/)), "invalid_feeds"],
  labels: [listOf(textLike(/\S/)), "invalid_labels"],
  count: wholeNumber(RANGES.count),
  max_per_feed: wholeNumber(RANGES.max_per_feed),
  rotate_seconds: wholeNumber(RANGES.rotate_seconds),
  pictures: [isSwitch, "invalid_switch"],
  compact: [isSwitch, "invalid_switch"],
  unread_only: [isSwitch, "invalid_switch"],
  active_only: [isSwitch, "invalid_switch"],
  skip_duplicates: [isSwitch, "invalid_switch"],
  marks: [textLike(/^(own|household)$/), "invalid_marks"],
  notify_action: [textLike(/^notify\.(?!send_message$)\w+$/), "invalid_notify"],
};

/**
 * @param {keyof Options} option
 * @param {unknown} value
 * @param {string} name what to call the option
 * @returns {string | undefined} what is wrong with the value
 */
export function complaintAbout(option, value, name) {
  const [check, complaint, details] = CHECKS[option];
  const fine = value === undefined || value === null || check(value);
  return fine ? undefined : say(complaint, { name, ...details });
}

/**
 * Other keys pass, because dashboards and add-ons keep settings of their own in a card.
 * @param {Record<string, unknown>} config
 * @returns {Options}
 * @throws {Error} naming the first option that is wrong
 */
export function optionsOf(config) {
  const options = { ...DEFAULTS };
  for (const name of /** @type {(keyof Options)[]} */ (Object.keys(CHECKS))) {
    const complaint = complaintAbout(name, config[name], name);
    if (complaint) throw new Error(complaint);
    Object.assign(options, { [name]: config[name] ?? DEFAULTS[name] });
  }
  return options;
}

/**
 * The card's feeds as the target of an action. An empty one means all feeds.
 * @param {Options} options
 * @returns {Target}
 */
export function targetOf({ feeds, labels }) {
  return {
    ...(feeds.length > 0 && { device_id: feeds }),
    ...(labels.length > 0 && { label_id: labels }),
  };
}
