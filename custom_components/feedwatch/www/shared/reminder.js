/** "Remind me later": the choice of a time and a phone, and the reminder that is set. */

/** @import { Context, Item, Recipient } from "../types.js" */
/** @import { Choice } from "./menus.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { reported } from "./actions.js";
import { button } from "./dom.js";
import { recipients } from "./recipients.js";
import { redraw } from "./screen.js";
import { absolute } from "./times.js";

const USER_DATA = "feedwatch";

// A time of day means the next time that the home's clock shows it.
const TIMES = /** @type {const} */ ([
  ["remind_hour", { delay: "01:00:00" }],
  ["remind_evening", { at: "19:00" }],
  ["remind_morning", { at: "08:00" }],
]);

export class Reminder {
  /** @type {{ at: string, recipient: string } | null} The server keeps one for a user and an item. */
  #waiting = null;
  /** @type {Recipient[]} Those that this user may send to. */
  #recipients = [];
  /** @type {string | undefined} The phone that the user chose last. */
  #usual;
  #context;
  #item;

  /**
   * @param {Context} context
   * @param {Item} item
   */
  constructor(context, { device_id, key }) {
    this.#context = context;
    this.#item = { device_id, key };
    // Without an answer there is no button, until the item is opened again.
    this.#load().then(redraw, () => {});
  }

  get isPossible() {
    return this.#recipients.length > 0;
  }

  render() {
    const at = this.#waiting?.at;
    const { hass } = this.#context;
    const time = at && Date.parse(at) > Date.now() && absolute(at, hass, { weekday: "long" });
    return html`
      <p class="note result">
        <span role="status">${time ? say("reminder_set", { time }) : ""}</span>
        ${time ? button("action", say("undo"), () => this.#send("cancel")) : ""}
      </p>`;
  }

  /** @returns {Choice[]} */
  choices() {
    const { hass, options } = this.#context;
    // Others have only their own phones, whoever the card names.
    const fixed = hass.user?.is_admin ? options.notify_action : undefined;
    const phone = this.#phone();
    const recipient = fixed ?? phone?.value;
    if (!recipient) return this.#phones();
    const times = TIMES.map(([word, when]) => ({
      label: say(word),
      choose: () => this.#send("set", { recipient, ...when }),
    }));
    if (fixed || !phone || this.#recipients.length === 1) return times;
    const label = say("change_phone", { name: phone.name });
    return [...times, { label, more: () => this.#phones() }];
  }

  #phone() {
    const all = this.#recipients;
    const wanted = this.#usual ?? this.#waiting?.recipient;
    return all.length === 1 ? all[0] : all.find(({ value }) => value === wanted);
  }

  /** @returns {Choice[]} */
  #phones() {
    return this.#recipients.map(({ value, name }) => ({
      label: say("send_to", { name }),
      choose: () => this.#choosePhone(value),
      more: () => this.choices(),
    }));
  }

  /** @param {string} phone */
  #choosePhone(phone) {
    const { hass } = this.#context;
    this.#usual = phone;
    const profile = { type: "frontend/set_user_data", key: USER_DATA, value: { phone } };
    reported(hass, hass.callWS(profile));
    const at = this.#waiting?.at;
    if (at && Date.parse(at) > Date.now()) this.#send("set", { recipient: phone, at });
  }

  async #load() {
    const { hass } = this.#context;
    /** @type {Promise<{ value: { phone?: string } | null }>} */
    const profile = hass.callWS({ type: "frontend/get_user_data", key: USER_DATA });
    const [all, { value }] = await Promise.all([recipients(hass), profile, this.#ask("get")]);
    [this.#recipients, this.#usual] = [all, value?.phone];
  }

  /** @type {(command: "get" | "set" | "cancel", fields?: object) => Promise<void>} */
  async #ask(command, fields) {
    const type = `feedwatch/reminder/${command}`;
    this.#waiting = await this.#context.hass.callWS({ type, ...this.#item, ...fields });
  }

  /** @type {(command: "set" | "cancel", fields?: object) => void} */
  #send(command, fields) {
    reported(this.#context.hass, this.#ask(command, fields)).then(redraw);
  }
}
