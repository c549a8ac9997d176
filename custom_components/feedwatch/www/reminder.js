/** "Remind me later": a button, the choice of a time, and the confirmation. */

/** @import { Context, Item } from "./types.js" */

import { remind } from "./actions.js";
import { button, element, icon, setText } from "./dom.js";
import { absolute } from "./times.js";
import { say } from "./words.js";

// A time of day means the next time that the home's clock shows it.
const CHOICES = /** @type {const} */ ([
  ["remind_hour", { delay: "01:00:00" }],
  ["remind_evening", { at: "19:00" }],
  ["remind_morning", { at: "08:00" }],
]);

export class Reminder {
  button = button("action", () => this.#offer(!this.#offered), icon("alarm"), say("remind"));
  choices = element("div", { class: "choices", role: "group", "aria-label": say("remind") });
  confirmation = element("p", { class: "note", role: "status" });
  #offered = false;
  #context;
  #item;

  /**
   * @param {Context} context
   * @param {() => Item} item
   */
  constructor(context, item) {
    this.#context = context;
    this.#item = item;
    for (const [word, when] of CHOICES) {
      this.choices.append(button("choice", () => this.#choose(when), say(word)));
    }
    this.#offer(false);
  }

  render() {
    const { hass, options } = this.#context;
    this.button.hidden = !(hass.user?.is_admin && options.notify_action);
  }

  /** @param {boolean} offered */
  #offer(offered) {
    this.#offered = offered;
    this.choices.hidden = !offered;
    this.button.setAttribute("aria-expanded", String(offered));
  }

  /** @param {(typeof CHOICES)[number][1]} when */
  async #choose(when) {
    const { hass, options } = this.#context;
    this.button.focus();
    this.#offer(false);
    setText(this.confirmation, "");
    const at =
      options.notify_action && (await remind(hass, options.notify_action, this.#item(), when));
    if (!at) return;
    const time = absolute(at, hass, { weekday: "long" });
    setText(this.confirmation, say("reminder_set", { time }));
  }
}
