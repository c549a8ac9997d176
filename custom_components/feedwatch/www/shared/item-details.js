/** What an open item shows: its text and what can be done with it. */

/** @import { Context, Hass, Item } from "../types.js" */
/** @import { Choice } from "./chooser.js" */
/** @import { ItemRow } from "./item-row.js" */

import { say } from "../words.js";
import { reported, run, toast } from "./actions.js";
import { Chooser } from "./chooser.js";
import { button, element, icon, outsideLink, setAttribute, setFace, webAddress } from "./dom.js";
import { ItemText } from "./item-text.js";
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
    .filter(([id, one]) => id.startsWith("media_player.") && one?.state !== "unavailable")
    .filter(([, one]) => (one?.attributes.supported_features ?? 0) & PLAY_MEDIA)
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
  #link = outsideLink("action main", icon("open-in-new"), say("open_link"));
  #play = button("action main", () => player.toggle(this.#row.item, this.#context.hass));
  #save = button("action", () => this.#row.mark("saved", !this.#row.item.saved));
  #read = button("action", () => this.#row.mark("read", !this.#row.item.read));
  #speakers;
  #automations;
  #reminder;
  #text;
  #context;
  #row;

  /**
   * @param {Context} context
   * @param {ItemRow} row
   */
  constructor(context, row) {
    this.#context = context;
    this.#row = row;
    this.#text = new ItemText(context, () => row.item);
    this.#reminder = new Reminder(context, () => row.item);
    this.#speakers = new Chooser(
      "speaker",
      say("play_on_speaker"),
      () => speakers(context.hass, row.item),
      say("no_speakers"),
    );
    this.#automations = new Chooser(
      "robot-outline",
      say("try_automation"),
      () => automations(context.hass, row.item),
      say("no_automations"),
    );
    const choosers = [this.#speakers, this.#reminder.chooser, this.#automations];
    for (const chooser of choosers) {
      chooser.button.addEventListener("click", () => {
        for (const other of choosers) if (other !== chooser) other.fold();
      });
    }
    const actions = element(
      "div",
      { class: "actions" },
      ...[this.#play, this.#speakers.button, this.#link, this.#save, this.#read],
      ...[this.#reminder.chooser.button, this.#automations.button],
    );
    const tools = [
      actions,
      this.#speakers.element,
      this.#automations.element,
      this.#reminder.element,
    ];
    // The page shows the whole text, whose end may be far away.
    const parts = context.page ? [...tools, this.#text.element] : [this.#text.element, ...tools];
    this.element = element("div", { class: "details" }, ...parts);
    player.watch(this);
  }

  /** Fetches what the list does not hold. */
  load() {
    this.#text.load();
    this.#reminder.look();
  }

  render() {
    const { hass, page } = this.#context;
    const { item } = this.#row;
    const link = webAddress(item.link);
    setAttribute(this.#link, "href", link);
    this.#link.hidden = !link;
    const step = player.nextStep(item);
    setFace(this.#play, step === "pause" ? "pause" : "play", say(step));
    this.#play.hidden = !webAddress(item.audio);
    this.#speakers.button.hidden = this.#play.hidden;
    if (item.saved) setFace(this.#save, "bookmark", say("unsave"));
    else setFace(this.#save, "bookmark-outline", say("save"));
    if (item.read) setFace(this.#read, "circle-outline", say("mark_unread"));
    else setFace(this.#read, "check", say("mark_read"));
    this.#read.hidden = !page;
    this.#automations.button.hidden = !(page && hass.user?.is_admin);
    this.#text.render();
    this.#reminder.render();
  }
}
