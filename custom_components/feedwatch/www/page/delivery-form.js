/** The dialogs that write, change and cancel a delivery. */

/** @import { Call, Delivery, Hass } from "../types.js" */

import { call } from "../shared/actions.js";
import { paragraph } from "../shared/dom.js";
import { addressTo, nameOf, recipients } from "../shared/recipients.js";
import { fromField, toField } from "../shared/times.js";
import { html } from "../vendor/lit.js";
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

/** @type {(hass: Hass, delivery: Call & { name: string, at: string }) => unknown[]} */
function deliveryFields(hass, delivery) {
  const text = html`
    <textarea name="text" rows="5" required dir="auto" .value=${textOf(delivery)}></textarea>`;
  const at = html`
    <input name="at" type="datetime-local" required value=${toField(delivery.at, hass)}>`;
  const name = html`<input name="name" value=${delivery.name} dir="auto">`;
  return [
    field(say(textFieldOf(delivery) ? "text" : "data"), text),
    field(say("time"), at, say("time_help")),
    field(say("name"), name, say("delivery_name_help")),
  ];
}

/**
 * @param {Hass} hass
 * @param {Call} [model] a delivery to take the destination and the data from
 */
export function writeDelivery(hass, model) {
  const start = model ?? { action: "", target: {}, data: { message: "" } };
  const inAnHour = new Date(Date.now() + HOUR_MS).toISOString();
  const options = model
    ? html`<option>${destinationOf(model, hass)}</option>`
    : recipients(hass).map(({ value, label }) => html`<option value=${value}>${label}</option>`);
  openDialog({
    title: say("write_delivery"),
    content: [
      field(say("recipient"), html`<select name="to" required>${options}</select>`),
      deliveryFields(hass, { ...start, name: "", at: inAnHour }),
    ],
    confirm: say("schedule"),
    submit: ({ to = "", text = "", at = "", name }) => {
      const { action, target } = model ?? addressTo(hass, to);
      const data = dataWith(start, text);
      return call(hass, "schedule_delivery", {
        action,
        target,
        data,
        at: fromField(at, hass),
        name,
      });
    },
  });
}

/** @type {(hass: Hass, delivery: Delivery) => void} */
export function editDelivery(hass, delivery) {
  openDialog({
    title: say("edit_delivery"),
    content: deliveryFields(hass, delivery),
    confirm: say("save_changes"),
    // Only what was changed: the field has no seconds, and a new name revives no failed delivery.
    submit: ({ text = "", at = "", name }) =>
      call(hass, "update_delivery", {
        delivery_id: delivery.delivery_id,
        ...(text !== textOf(delivery) && { data: dataWith(delivery, text) }),
        ...(at !== toField(delivery.at, hass) && { at: fromField(at, hass) }),
        ...(name !== delivery.name && { name: name || delivery.action }),
      }),
  });
}

/** @type {(hass: Hass, delivery: Delivery) => void} */
export function cancelDelivery(hass, delivery) {
  const { delivery_id, status } = delivery;
  openDialog({
    title: say(status === "failed" ? "delete_delivery_question" : "cancel_delivery_question"),
    content: paragraph(textOf(delivery), "message"),
    confirm: say(status === "failed" ? "delete" : "cancel_delivery"),
    destructive: true,
    submit: () => call(hass, "cancel_delivery", { delivery_id }),
  });
}
