/** What an open item shows: its text and what can be done with it. */

/** @import { Context, Hass, Item } from "../types.js" */
/** @import { ItemRow } from "./item-row.js" */
/** @import { Choice } from "./menus.js" */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { ask, reported, toast } from "./actions.js";
import { button, icon, outsideLink, shownIf, webAddress } from "./dom.js";
import { ItemText } from "./item-text.js";
import { Menus } from "./menus.js";
import { player } from "./player.js";
import { nameOf } from "./recipients.js";
import { Reminder } from "./reminder.js";
import { redraw } from "./screen.js";

/** @typedef {"ran" | "running" | "condition_false" | "failed" | "waiting"} Replayed */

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
 * @param {(note: unknown) => void} tell how it goes
 * @returns {Promise<Choice[]>}
 */
async function automations(hass, { device_id, key }, tell) {
  /** @type {Promise<string[]>} */
  const listed = hass.callWS({ type: "feedwatch/automations" });
  if (!(await reported(hass, listed))) return [];
  return (await listed).map((automation) => {
    const name = nameOf(hass, automation);
    const choose = async () => {
      /** @type {Promise<{ outcome: Replayed, trace: string | null }>} */
      const replayed = ask(hass, "replay", { automation, device_id, key });
      tell(say("working"));
      if (!(await reported(hass, replayed))) return tell("");
      const { outcome, trace } = await replayed;
      const link = trace && html`<a class="action" href=${trace}>${say("trace")}</a>`;
      tell([say(`replay_${outcome}`, { name }), link]);
    };
    return { label: name, choose };
  });
}

/**
 * Save, and on the page read or unread.
 * @param {Context} context
 * @param {ItemRow} row
 * @param {(iconName: string, label: string, onClick: () => void) => object} draw
 */
export function markButtons(context, row, draw) {
  const { read, saved } = row.item;
  const toggleSaved = () => row.mark(context, "saved", !saved);
  const toggleRead = () => row.mark(context, "read", !read);
  const save = saved
    ? draw("bookmark", say("unsave"), toggleSaved)
    : draw("bookmark-outline", say("save"), toggleSaved);
  const mark = read
    ? draw("email-outline", say("mark_unread"), toggleRead)
    : draw("email-open-outline", say("mark_read"), toggleRead);
  return [save, shownIf(context.isPage, mark)];
}

/** @type {(iconName: string, label: string, onClick: () => void) => object} */
const action = (iconName, label, onClick) => button("action", label, onClick, iconName);

export class ItemDetails {
  #menus = new Menus();
  #reminder;
  #text;
  /** @type {unknown} How the automation that was tried last has fared. */
  #tried;

  /**
   * @param {Context} context
   * @param {Item} item
   */
  constructor(context, item) {
    this.#text = new ItemText(Boolean(context.isPage));
    this.#reminder = new Reminder(context, item);
  }

  get isLoaded() {
    return this.#text.isLoaded;
  }

  /** @type {(context: Context, row: ItemRow) => object} */
  render(context, row) {
    const { hass, isPage } = context;
    const { item } = row;
    const link = webAddress(item.link);
    const remind = this.#menus.button("remind", () => this.#reminder.choices());
    const automation = this.#menus.button("try_automation", () =>
      automations(hass, item, this.#tell),
    );
    const tools = html`
      <div class="actions">
        ${webAddress(item.audio) && this.#listening(context, row)}
        ${link && outsideLink("action main", link, [icon("open-in-new"), say("open_link")])}
        ${link && !item.audio && !item.alert ? this.#text.articleButton(hass, item) : undefined}
        ${shownIf(!isPage, markButtons(context, row, action))}
        ${shownIf(this.#reminder.isPossible, remind)}
        ${shownIf(isPage && hass.user?.is_admin, automation)}
      </div>
      ${this.#menus.render()}
      <p class="note result" role="status">${this.#tried}</p>
      ${this.#reminder.render()}`;
    const text = this.#text.render(context, item);
    // The page shows the whole text, whose end may be far away.
    return html`<div class="details">${isPage ? [tools, text] : [text, tools]}</div>`;
  }

  /** @param {unknown} note */
  #tell = (note) => {
    this.#tried = note;
    redraw();
  };

  /** @type {(context: Context, row: ItemRow) => unknown[]} */
  #listening(context, row) {
    const { item } = row;
    const step = player.nextStep(item);
    const toggle = () => player.toggle(item, context);
    const mark = () => row.mark(context, "played", !item.played);
    return [
      button("action main", say(step), toggle, step === "pause" ? "pause" : "play"),
      this.#menus.button("play_on_speaker", () => speakers(context.hass, item)),
      item.played
        ? action("restore", say("mark_unplayed"), mark)
        : action("check", say("mark_played"), mark),
    ];
  }
}
