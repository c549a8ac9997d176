/** The card's visual editor: a form of Home Assistant's selectors. */

/** @import { Hass, Options, Recipient } from "../types.js" */

import { recipients } from "../shared/recipients.js";
import { html, LitElement } from "../vendor/lit.js";
import { say, speaksLanguageOf } from "../words.js";
import { complaintAbout, DEFAULTS, optionsOf, RANGES } from "./options.js";

export const EDITOR = "feedwatch-card-editor";

const MODELS = ["Feed", "Topic"];
const DEVICES = MODELS.map((model) => ({ integration: "feedwatch", model }));

/**
 * @param {Hass} hass
 * @param {string} entityId
 * @returns {string | undefined} the device ID of the entity's feed or topic, if it belongs to one
 */
export function feedOf({ entities, devices }, entityId) {
  const { platform, device_id: id = "" } = entities[entityId] ?? {};
  return platform === "feedwatch" && MODELS.includes(devices[id]?.model ?? "") ? id : undefined;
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
 * @param {keyof typeof RANGES} name
 * @param {object} more
 */
function numberField(name, more) {
  return field(name, { number: { ...RANGES[name], mode: "box" } }, more);
}

/**
 * @param {Options} options
 * @param {Pick<Recipient, "value" | "name">[]} known
 */
function schema({ view, notify_action: chosen }, known) {
  const phones = known.map(({ value, name }) => ({ value, label: name }));
  if (chosen && !known.some(({ value }) => value === chosen)) {
    phones.push({ value: chosen, label: chosen });
  }
  const views = /** @type {const} */ (["items", "schedule"]).map((value) => ({
    value,
    label: say(`option_view_${value}`),
  }));
  const owners = /** @type {const} */ (["own", "household"]).map((value) => ({
    value,
    label: say(`option_marks_${value}`),
  }));
  const forBoth = [
    field("view", { select: { mode: "box", options: views } }, { required: true }),
    field("title", { text: {} }),
    field("feeds", { device: { multiple: true, filter: DEVICES } }),
    field("labels", { label: { multiple: true } }, { helper: say("option_labels_help") }),
  ];
  const compact = field("compact", { boolean: {} });
  if (view === "schedule") return [...forBoth, compact];
  return [
    ...forBoth,
    numberField("count", { default: DEFAULTS.count }),
    numberField("max_per_feed", { helper: say("option_max_per_feed_help") }),
    numberField("rotate_seconds", { helper: say("option_rotate_seconds_help") }),
    field("pictures", { boolean: {} }, { helper: say("option_pictures_help") }),
    compact,
    field("unread_only", { boolean: {} }),
    field("active_only", { boolean: {} }, { helper: say("option_active_only_help") }),
    field("skip_duplicates", { boolean: {} }, { helper: say("option_skip_duplicates_help") }),
    field(
      "marks",
      { select: { mode: "list", options: owners } },
      { required: true, helper: say("option_marks_help") },
    ),
    field(
      "notify_action",
      { select: { mode: "dropdown", options: phones } },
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

export class FeedwatchEditor extends LitElement {
  /** @type {Hass | undefined} */
  #hass;
  /** @type {Record<string, unknown> | undefined} */
  #config;
  /** @type {Record<string, unknown> | undefined} The configuration that the editor opened with. */
  #original;
  /** @type {Record<string, unknown>} Numbers that stand in their fields, and not in the card. */
  #refused = {};
  /** @type {Record<string, string>} */
  #complaints = {};
  /** @type {Recipient[]} */
  #recipients = [];

  /** @param {Record<string, unknown>} config */
  setConfig(config) {
    // The dashboard shows what this throws, and offers its code editor.
    optionsOf(config);
    this.#original ??= config;
    this.#config = config;
    this.requestUpdate();
  }

  set hass(/** @type {Hass} */ hass) {
    if (!this.#hass) this.#loadRecipients(hass);
    this.#hass = hass;
    this.requestUpdate();
  }

  /** @param {Hass} hass */
  async #loadRecipients(hass) {
    this.#recipients = await recipients(hass).catch(() => []);
    this.requestUpdate();
  }

  render() {
    const [hass, config] = [this.#hass, this.#config];
    if (!hass || !config || !speaksLanguageOf(hass, () => this.requestUpdate())) return undefined;
    const options = optionsOf(config);
    const { view, pictures, marks } = options;
    return html`
      <ha-form .hass=${hass} .schema=${schema(options, this.#recipients)} .error=${this.#complaints}
        .data=${{ ...config, view, pictures, marks, ...this.#refused }}
        .computeLabel=${(/** @type {{ label: string }} */ { label }) => label}
        .computeHelper=${(/** @type {{ helper?: string }} */ { helper }) => helper}
        .computeError=${String} @value-changed=${this.#onChange}></ha-form>`;
  }

  /** @param {Event} event */
  #onChange(event) {
    event.stopPropagation();
    const values = { .../** @type {CustomEvent} */ (event).detail.value };
    this.#complaints = {};
    this.#refused = {};
    for (const name of /** @type {(keyof typeof RANGES)[]} */ (Object.keys(RANGES))) {
      const complaint = complaintAbout(name, values[name], say(`option_${name}`));
      if (!complaint) continue;
      this.#complaints[name] = complaint;
      this.#refused[name] = values[name];
      // Not the last good value: on the way to 200 that was 20, which nobody chose.
      values[name] = this.#original?.[name];
    }
    this.requestUpdate();
    const config = configOf(values);
    this.dispatchEvent(
      new CustomEvent("config-changed", { detail: { config }, bubbles: true, composed: true }),
    );
  }
}
