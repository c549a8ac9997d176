/** Checks a card's configuration, and fills in the defaults. */

/** @import { Options, Target } from "./types.js" */
/** @import { Word } from "./words.js" */

import { say } from "./words.js";

export const MAX_COUNT = 100;

/** @type {Readonly<Options>} */
export const DEFAULTS = {
  view: "items",
  title: undefined,
  feeds: [],
  labels: [],
  count: 10,
  pictures: true,
  compact: false,
  unread_only: false,
  notify_action: undefined,
};

/** @typedef {(value: unknown) => boolean} Check */

/** @type {(pattern: RegExp) => Check} */
const textLike = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {Check} */
const isSwitch = (value) => typeof value === "boolean";
/** @type {Check} */
const isCount = (value) =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_COUNT;

/** @type {Record<keyof Options, [Check, Word]>} */
const CHECKS = {
  view: [textLike(/^(items|schedule)$/), "invalid_view"],
  title: [(value) => typeof value === "string", "invalid_text"],
  feeds: [listOf(textLike(/^[0-9a-f]{32}$/)), "invalid_feeds"],
  labels: [listOf(textLike(/\S/)), "invalid_labels"],
  count: [isCount, "invalid_count"],
  pictures: [isSwitch, "invalid_switch"],
  compact: [isSwitch, "invalid_switch"],
  unread_only: [isSwitch, "invalid_switch"],
  notify_action: [textLike(/^notify\.(?!send_message$)\w+$/), "invalid_notify"],
};

/**
 * Other keys pass, because dashboards and add-ons keep settings of their own in a card.
 * @param {Record<string, unknown>} config
 * @returns {Options}
 * @throws {Error} naming the first option that is wrong
 */
export function optionsOf(config) {
  const options = { ...DEFAULTS };
  for (const [name, [check, complaint]] of Object.entries(CHECKS)) {
    const value = config[name];
    if (value === undefined || value === null) continue;
    if (!check(value)) throw new Error(say(complaint, { name, max: MAX_COUNT }));
    Object.assign(options, { [name]: value });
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
