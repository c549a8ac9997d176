/** What an open item shows: its text and what can be done with it. */

/** @import { Context, Hass, Item } from "../types.js" */
/** @import { ItemRow } from "./item-row.js" */
/** @import { Choice } from "./menus.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { reported, run, toast } from "./actions.js";
import { button, icon, outsideLink, shownIf, webAddress } from "./dom.js";
import { ItemText } from "./item-text.js";
import { Menus } from "./menus.js";
import { player } from "./player.js";
import { nameOf } from "./recipients.js";
import { Reminder } from "./reminder.js";

const PLAY_MEDIA = 512;

/**
 * @param {Hass} hass
 * @param {Item} item
 * @returns {Choice[]}
 */
function speakers(hass, { device_id, key }) {
  return Object.entries(hass.states)
    .filter(([id, state]) => id.startsWith("media_player.") && state?.state !== "unavailable")
    .filter(([, state]) => (state?.attributes.supported_features ?? 0) & PLAY_MEDIA)
    .map(([entity_id]) => {
      const name = nameOf(hass, entity_id);
      const choose = async () => {
        const sent = hass.callWS({ type: "feedwatch/play", device_id, key, entity_id });
        if (await reported(hass, sent)) toast(say("sent_to_speaker", { name }));
      };
      return { label: name, choose };
    });
}

/**
 * @param {Hass} hass
 * @param {Item} item
 * @returns {Promise<Choice[]>}
 */
async function automations(hass, { device_id, key }) {
  /** @type {Promise<string[]>} */
  const listed = hass.callWS({ type: "feedwatch/automations" });
  if (!(await reported(hass, listed))) return [];
  return (await listed).map((automation) => {
    const name = nameOf(hass, automation);
    const choose = async () => {
      if (await run(hass, "replay", { automation, device_id, key })) {
        toast(say("sent_to_automation", { name }));
      }
    };
    return { label: name, choose };
  });
}

export class ItemDetails {
  #menus = new Menus();
  #reminder;
  #text;
  #row;

  /**
   * @param {Context} context
   * @param {ItemRow} row
   */
  constructor(context, row) {
    this.#row = row;
    this.#text = new ItemText(context.page !== undefined);
    this.#reminder = new Reminder(context, row.item);
  }

  /** @param {Context} context */
  render(context) {
    const { hass, options, page } = context;
    const { item } = this.#row;
    const link = webAddress(item.link);
    const reminds = hass.user?.is_admin && (options.notify_action || page);
    const remind = this.#menus.button("remind", () => this.#reminder.choices());
    const automation = this.#menus.button("try_automation", () => automations(hass, item));
    const tools = html`
      <div class="actions">
        ${webAddress(item.audio) && this.#listening(context)}
        ${link && outsideLink("action main", link, [icon("open-in-new"), say("open_link")])}
        ${this.#marks(context)}
        ${shownIf(reminds, remind)}
        ${shownIf(page && hass.user?.is_admin, automation)}
      </div>
      ${this.#menus.render()}
      ${this.#reminder.render()}`;
    const text = this.#text.render(hass, item);
    // The page shows the whole text, whose end may be far away.
    return html`<div class="details">${page ? [tools, text] : [text, tools]}</div>`;
  }

  /** @param {Context} context */
  #listening(context) {
    const { item } = this.#row;
    const step = player.nextStep(item);
    const toggle = () => player.toggle(item, context.hass);
    return [
      button("action main", say(step), toggle, step === "pause" ? "pause" : "play"),
      this.#menus.button("play_on_speaker", () => speakers(context.hass, item)),
    ];
  }

  /** @param {Context} context */
  #marks(context) {
    const { read, saved } = this.#row.item;
    const toggleSaved = () => this.#row.mark(context, "saved", !saved);
    const toggleRead = () => this.#row.mark(context, "read", !read);
    const save = saved
      ? button("action", say("unsave"), toggleSaved, "bookmark")
      : button("action", say("save"), toggleSaved, "bookmark-outline");
    const mark = read
      ? button("action", say("mark_unread"), toggleRead, "circle-outline")
      : button("action", say("mark_read"), toggleRead, "check");
    return [save, context.page && mark];
  }
}
