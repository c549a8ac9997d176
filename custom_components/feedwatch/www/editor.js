/** The card's visual editor: a form of Home Assistant's selectors. */

/** @import { Hass, Options } from "./types.js" */

import { element } from "./dom.js";
import { DEFAULTS, MAX_COUNT, optionsOf } from "./options.js";
import { say } from "./words.js";

export const EDITOR = "feedwatch-card-editor";

const FEED_DEVICES = { integration: "feedwatch", model: "Feed" };

/**
 * @param {Hass} hass
 * @param {string} entityId
 * @returns {string | undefined} the device ID of the entity's feed, if it belongs to one
 */
export function feedOf({ entities, devices }, entityId) {
  const { platform, device_id: id = "" } = entities[entityId] ?? {};
  const isFeed = platform === FEED_DEVICES.integration && devices[id]?.model === FEED_DEVICES.model;
  return isFeed ? id : undefined;
}

/**
 * @param {keyof Options} name
 * @param {object} selector
 * @param {object} [more]
 */
function field(name, selector, more = {}) {
  return { name, selector, label: say(`option_${name}`), ...more };
}

/**
 * The notify actions, and the notify entities, which `notify.send_message` takes.
 * @param {Hass} hass
 */
function recipients({ services, states }) {
  const actions = Object.keys(services.notify ?? {})
    .filter((name) => name !== "send_message")
    .map((name) => `notify.${name}`);
  const entities = Object.keys(states).filter((id) => id.startsWith("notify."));
  return [...new Set([...actions, ...entities])].sort();
}

/**
 * @param {Hass} hass
 * @param {Options["view"]} view
 */
function schema(hass, view) {
  const views = /** @type {const} */ (["items", "schedule"]).map((value) => ({
    value,
    label: say(`option_view_${value}`),
  }));
  const forBoth = [
    field("view", { select: { mode: "box", options: views } }, { required: true }),
    field("title", { text: {} }),
    field("feeds", { device: { multiple: true, filter: FEED_DEVICES } }),
    field("labels", { label: { multiple: true } }, { helper: say("option_labels_help") }),
  ];
  const compact = field("compact", { boolean: {} });
  if (view === "schedule") return [...forBoth, compact];
  return [
    ...forBoth,
    field(
      "count",
      { number: { min: 1, max: MAX_COUNT, mode: "box" } },
      { default: DEFAULTS.count },
    ),
    field("pictures", { boolean: {} }, { helper: say("option_pictures_help") }),
    compact,
    field("unread_only", { boolean: {} }),
    field(
      "notify_action",
      { select: { mode: "dropdown", options: recipients(hass) } },
      { helper: say("option_notify_action_help") },
    ),
  ];
}

/**
 * Leaves out the options that are empty or at their default. A count stays, or its field would
 * be emptied on the way from 10 to 100.
 * @param {Record<string, unknown>} values
 */
function configOf(values) {
  const defaults = new Map(Object.entries({ ...DEFAULTS, count: undefined }));
  return Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) =>
        !defaults.has(name) ||
        (value !== undefined &&
          value !== "" &&
          JSON.stringify(value) !== JSON.stringify(defaults.get(name))),
    ),
  );
}

export class FeedwatchEditor extends HTMLElement {
  #form = element("ha-form");
  /** @type {Hass | undefined} */
  #hass;
  /** @type {Record<string, unknown> | undefined} */
  #config;
  /** @type {Options["view"]} */
  #view = DEFAULTS.view;

  constructor() {
    super();
    this.#form.computeLabel = ({ label }) => label;
    this.#form.computeHelper = ({ helper }) => helper;
    this.#form.addEventListener("value-changed", (event) => this.#onChange(event));
    this.attachShadow({ mode: "open" });
  }

  /** @param {Record<string, unknown>} config */
  setConfig(config) {
    // The dashboard shows what this throws, and offers its code editor. A count that is being
    // typed may be out of range for a moment, and the preview says so.
    this.#view = optionsOf({ ...config, count: undefined }).view;
    this.#config = config;
    this.#render();
  }

  set hass(/** @type {Hass} */ hass) {
    const first = !this.#hass;
    this.#hass = hass;
    this.#form.hass = hass;
    if (first) this.#render();
  }

  #render() {
    if (!this.#hass || !this.#config) return;
    this.#form.schema = schema(this.#hass, this.#view);
    this.#form.data = { view: DEFAULTS.view, pictures: DEFAULTS.pictures, ...this.#config };
    if (!this.#form.parentNode) this.shadowRoot?.append(this.#form);
  }

  /** @param {Event} event */
  #onChange(event) {
    event.stopPropagation();
    const config = configOf(/** @type {CustomEvent} */ (event).detail.value);
    this.dispatchEvent(
      new CustomEvent("config-changed", { detail: { config }, bubbles: true, composed: true }),
    );
  }
}
