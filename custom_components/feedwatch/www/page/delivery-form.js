/** The dialogs that write, change and cancel a delivery. */

/** @import { Call, Delivery, Hass, PageContext } from "../types.js" */

import { call } from "../shared/actions.js";
import { element } from "../shared/dom.js";
import { addressTo, nameOf, recipients } from "../shared/recipients.js";
import { fromField, toField } from "../shared/times.js";
import { say } from "../words.js";
import { field, openDialog } from "./dialog.js";

/** What actions call their text: notify and tts, Mastodon, and others. */
const TEXT_FIELDS = ["message", "status", "text", "content", "body"];
const HOUR_MS = 3_600_000;

/** @param {Call} delivery */
function textFieldOf({ data }) {
  return TEXT_FIELDS.find((name) => typeof data[name] === "string");
}

/**
 * The delivery's text, or all of its data if none is known to be the text.
 * @param {Call} delivery
 */
export function textOf(delivery) {
  const name = textFieldOf(delivery);
  return name ? String(delivery.data[name]) : JSON.stringify(delivery.data, null, 2);
}

/**
 * @param {Call} delivery
 * @param {string} text as `textOf` gave it, and the user changed it
 */
function dataWith(delivery, text) {
  const name = textFieldOf(delivery);
  if (name) return { ...delivery.data, [name]: text };
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(say("invalid_json"));
  }
}

/**
 * @param {Call} delivery
 * @param {Hass} hass
 */
export function destinationOf({ action, target }, hass) {
  const entities = [target.entity_id ?? []].flat().map((id) => nameOf(hass, id));
  if (entities.length === 0) return action;
  return new Intl.ListFormat(hass.locale.language).format(entities);
}

/**
 * @param {Hass} hass
 * @param {Call & { name: string, at: string }} delivery
 */
function controlsFor(hass, delivery) {
  const text = element("textarea", { rows: "5", required: "", dir: "auto" }, textOf(delivery));
  const at = element("input", {
    type: "datetime-local",
    required: "",
    value: toField(delivery.at, hass),
  });
  const name = element("input", { value: delivery.name, dir: "auto" });
  const content = [
    field(say(textFieldOf(delivery) ? "text" : "data"), text),
    field(say("time"), at, say("time_help")),
    field(say("name"), name, say("delivery_name_help")),
  ];
  return { text, at, name, content };
}

/**
 * @param {PageContext} page
 * @param {Call} [model] a delivery to take the destination and the data from
 */
export function writeDelivery(page, model) {
  const { hass } = page;
  const start = model ?? { action: "", target: {}, data: { message: "" } };
  const inAnHour = new Date(Date.now() + HOUR_MS).toISOString();
  const { text, at, name, content } = controlsFor(hass, { ...start, name: "", at: inAnHour });
  const options = model
    ? [new Option(destinationOf(model, hass))]
    : recipients(hass).map(({ value, label }) => new Option(label, value));
  const to = element("select", { required: "" }, ...options);
  openDialog(page, {
    title: say("write_delivery"),
    content: [field(say("recipient"), to), ...content],
    confirm: say("schedule"),
    submit: () => {
      const { action, target } = model ?? addressTo(hass, to.value);
      const data = dataWith(start, text.value);
      const when = fromField(at.value, hass);
      return call(hass, "schedule_delivery", { action, target, data, at: when, name: name.value });
    },
  });
}

/**
 * @param {PageContext} page
 * @param {Delivery} delivery
 */
export function editDelivery(page, delivery) {
  const { hass } = page;
  const { text, at, name, content } = controlsFor(hass, delivery);
  openDialog(page, {
    title: say("edit_delivery"),
    content,
    confirm: say("save_changes"),
    // Only what was changed: the field has no seconds, and a new name revives no failed delivery.
    submit: () =>
      call(hass, "update_delivery", {
        delivery_id: delivery.delivery_id,
        ...(text.value !== text.defaultValue && { data: dataWith(delivery, text.value) }),
        ...(at.value !== at.defaultValue && { at: fromField(at.value, hass) }),
        ...(name.value !== name.defaultValue && { name: name.value || delivery.action }),
      }),
  });
}

/**
 * @param {PageContext} page
 * @param {Delivery} delivery
 */
export function cancelDelivery(page, delivery) {
  const { delivery_id, status } = delivery;
  openDialog(page, {
    title: say(status === "failed" ? "delete_delivery_question" : "cancel_delivery_question"),
    content: [element("p", { class: "message", dir: "auto" }, textOf(delivery))],
    confirm: say(status === "failed" ? "delete" : "cancel_delivery"),
    destructive: true,
    submit: () => call(page.hass, "cancel_delivery", { delivery_id }),
  });
}
