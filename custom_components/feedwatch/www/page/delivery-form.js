/** The dialogs that write, change and cancel a delivery. */

/** @import { Call, Delivery, Hass, Recipient } from "../types.js" */

import { call, keepTrying, reported } from "../shared/actions.js";
import { paragraph, shownIf } from "../shared/dom.js";
import { recipients } from "../shared/recipients.js";
import { fromField, toField } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { field, openDialog } from "./dialog.js";

/** @typedef {Call & Pick<Delivery, "name" | "at"> & Partial<Delivery>} Draft */

/** What actions call their text: notify and tts, Mastodon, and others. */
const TEXT_FIELDS = ["message", "status", "text", "content", "body"];
const HOUR_MS = 3_600_000;

/** @param {object} value */
const json = (value) => JSON.stringify(value, null, 2);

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
  return name ? String(delivery.data[name]) : json(delivery.data);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch {
    throw new Error(say("invalid_json"));
  }
}

/**
 * The call that the form's values describe.
 * @type {(start: Call, known: Recipient[], values: Record<string, string>) => Call}
 */
function callOf(start, known, { to, text, data = "", target = "" }) {
  const name = textFieldOf(start);
  const recipient = known.find(({ value }) => value === to);
  return {
    action: recipient?.action ?? start.action,
    target: recipient?.target ?? parsed(target),
    data: { ...parsed(data), ...(name && { [name]: text }) },
  };
}

/** @type {(name: string, value: string) => object} */
const jsonArea = (name, value) =>
  html`<textarea name=${name} rows="4" dir="ltr" .value=${value}></textarea>`;

/** @type {(hass: Hass, delivery: Draft, known: Recipient[]) => object} */
function deliveryFields(hass, delivery, known) {
  const textField = textFieldOf(delivery);
  const { [textField ?? ""]: _text, ...rest } = delivery.data;
  const to = html`
    <select name="to" required>
      ${shownIf(delivery.action, html`<option value="as before">${delivery.destination}</option>`)}
      ${known.map(({ value, name }) => html`<option value=${value}>${name}</option>`)}
    </select>`;
  const text = html`
    <textarea name="text" rows="5" required dir="auto" .value=${textOf(delivery)}></textarea>`;
  const at = html`
    <input name="at" type="datetime-local" required value=${toField(delivery.at, hass)}>`;
  const name = html`<input name="name" value=${delivery.name} dir="auto">`;
  const target = field(say("target"), jsonArea("target", json(delivery.target)));
  return html`
    ${field(say("recipient"), to)}
    ${shownIf(textField, field(say("text"), text))}
    ${field(say("time"), at, say("time_help"))}
    ${field(say("name"), name, say("delivery_name_help"))}
    <details ?open=${!textField || delivery.status === "failed"}>
      <summary>${say("more_data")}</summary>
      ${field(say("data"), jsonArea("data", json(rest)))}
      ${shownIf(delivery.action, target)}
    </details>`;
}

/** @param {Hass} hass */
async function knownRecipients(hass) {
  const found = recipients(hass);
  return (await reported(hass, found)) ? found : undefined;
}

/**
 * @param {Hass} hass
 * @param {Delivery} [model] a delivery to take the destination and the data from
 */
export async function writeDelivery(hass, model) {
  const known = await knownRecipients(hass);
  if (!known) return;
  const start = model ?? { action: "", target: {}, data: { message: "" } };
  const inAnHour = new Date(Date.now() + HOUR_MS).toISOString();
  // With an ID of ours, it can be sent again if the connection is lost before the answer.
  const delivery_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  openDialog({
    title: say("write_delivery"),
    content: deliveryFields(hass, { ...start, name: "", at: inAnHour }, known),
    confirm: say("schedule"),
    submit: async ({ at = "", name, ...values }) => {
      const data = { ...callOf(start, known, values), delivery_id, name, at: fromField(at, hass) };
      await keepTrying(() => call(hass, "schedule_delivery", data));
    },
  });
}

/** @type {(hass: Hass, delivery: Delivery) => Promise<void>} */
export async function editDelivery(hass, delivery) {
  const known = await knownRecipients(hass);
  if (!known) return;
  const { delivery_id } = delivery;
  const [before, textField] = [{ ...delivery }, textFieldOf(delivery)];
  if (textField) {
    // As the form gives it back, with the text last.
    const { [textField]: text, ...rest } = delivery.data;
    before.data = { ...rest, [textField]: text };
  }
  openDialog({
    title: say("edit_delivery"),
    content: deliveryFields(hass, delivery, known),
    confirm: say("save_changes"),
    // Only what was changed: the field has no seconds, and a new name revives no failed delivery.
    submit: async ({ at = "", name, ...values }) => {
      const { action, target, data } = callOf(delivery, known, values);
      const isRedirected = json([action, target]) !== json([before.action, before.target]);
      await call(hass, "update_delivery", {
        delivery_id,
        ...(isRedirected && { action, target }),
        ...(json(data) !== json(before.data) && { data }),
        ...(at !== toField(delivery.at, hass) && { at: fromField(at, hass) }),
        ...(name !== delivery.name && { name: name || action }),
      });
    },
  });
}

/** @type {(hass: Hass, delivery: Delivery) => void} */
export function cancelDelivery(hass, delivery) {
  const { delivery_id, status } = delivery;
  openDialog({
    title: say(status === "failed" ? "delete_delivery_question" : "cancel_delivery_question"),
    content: paragraph(delivery.reminder ? delivery.name : textOf(delivery), "message"),
    confirm: say(status === "failed" ? "delete" : "cancel_delivery"),
    destructive: true,
    submit: () => call(hass, "cancel_delivery", { delivery_id }),
  });
}
