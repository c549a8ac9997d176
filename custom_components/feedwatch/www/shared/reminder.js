/** "Remind me later": the choice of a time, and the reminder that is set, which can be undone. */

/** @import { Call, Context, Delivery, Hass, Item } from "../types.js" */
/** @import { Choice } from "./menus.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { call, reported } from "./actions.js";
import { button, webAddress } from "./dom.js";
import { addressTo, nameOf, recipients } from "./recipients.js";
import { redraw } from "./screen.js";
import { absolute } from "./times.js";

// A time of day means the next time that the home's clock shows it.
const TIMES = /** @type {const} */ ([
  ["remind_hour", { delay: "01:00:00" }],
  ["remind_evening", { at: "19:00" }],
  ["remind_morning", { at: "08:00" }],
]);

/**
 * @param {Hass} hass
 * @param {string} recipient a notify action or entity
 * @param {Item} item
 * @returns {Call & { name: string }}
 */
function reminderOf(hass, recipient, item) {
  const link = webAddress(item.link);
  const address = addressTo(hass, recipient);
  // With these, a tap opens the article: `url` on iOS and `clickAction` on Android.
  const tap = link &&
    address.action.startsWith("notify.mobile_app_") && { url: link, clickAction: link };
  const message = [item.title, link].filter(Boolean).join("\n");
  return {
    ...address,
    name: say("reminder_name", { title: item.title || item.feed_name }),
    data: { title: item.feed_name, message, ...(tap && { data: tap }) },
  };
}

/** @param {Call} delivery */
const essence = ({ action, target, data }) => JSON.stringify([action, target, data.message]);

export class Reminder {
  /** @type {Delivery | undefined} */
  #delivery;
  /** @type {Promise<unknown>} */
  #busy = Promise.resolve();
  #context;
  #item;

  /**
   * @param {Context} context
   * @param {Item} item
   */
  constructor(context, item) {
    this.#context = context;
    this.#item = item;
    // It may have been set earlier, or elsewhere. If this fails, setting one looks again.
    if (context.hass.user?.is_admin) this.#inTurn(() => this.#find().catch(() => {}));
  }

  render() {
    const at = this.#delivery?.at;
    const { hass } = this.#context;
    const time = at && Date.parse(at) > Date.now() && absolute(at, hass, { weekday: "long" });
    return html`
      <p class="note reminder">
        <span role="status">${time ? say("reminder_set", { time }) : ""}</span>
        ${time ? button("action", say("undo"), () => this.#inTurn(() => this.#cancel())) : ""}
      </p>`;
  }

  /** @returns {Choice[]} */
  choices() {
    const { hass, options, page } = this.#context;
    const recipient = options.notify_action;
    if (!recipient) return this.#phones();
    const times = TIMES.map(([word, when]) => ({
      label: say(word),
      choose: () => this.#inTurn(() => this.#set(recipient, when)),
    }));
    const change = {
      label: say("change_phone", { name: nameOf(hass, recipient) }),
      more: () => this.#phones(),
    };
    return page ? [...times, change] : times;
  }

  /** @returns {Choice[]} */
  #phones() {
    return recipients(this.#context.hass).map(({ value, label }) => ({
      label: say("send_to", { name: label }),
      choose: () => this.#context.page?.choosePhone(value),
      more: () => this.choices(),
    }));
  }

  /**
   * One at a time, so that a double tap finds the reminder that the first tap has set.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    this.#busy = reported(this.#context.hass, this.#busy.then(work)).then(redraw);
  }

  async #find() {
    const { hass, options } = this.#context;
    if (!options.notify_action) return;
    const wanted = reminderOf(hass, options.notify_action, this.#item);
    /** @type {Delivery[]} */
    const waiting = await hass.callWS({ type: "feedwatch/waiting_deliveries", name: wanted.name });
    this.#delivery = waiting.find((delivery) => essence(delivery) === essence(wanted));
  }

  /**
   * @param {string} recipient
   * @param {(typeof TIMES)[number][1]} when
   */
  async #set(recipient, when) {
    const { hass } = this.#context;
    await this.#find();
    const delivery_id = this.#delivery?.delivery_id;
    await (delivery_id
      ? call(hass, "update_delivery", { delivery_id, ...when })
      : call(hass, "schedule_delivery", { ...reminderOf(hass, recipient, this.#item), ...when }));
    await this.#find();
  }

  async #cancel() {
    await this.#find();
    const delivery_id = this.#delivery?.delivery_id;
    if (delivery_id) await call(this.#context.hass, "cancel_delivery", { delivery_id });
    this.#delivery = undefined;
  }
}
