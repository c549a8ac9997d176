/** One item in a list, with the marks that the user has set on it. */

/** @import { Context, Hass, Item } from "../types.js" */

import { classMap, html, nothing } from "../vendor/lit.js";
import { say } from "../words.js";
import { whenReachable } from "./actions.js";
import { alertClasses, alertFacts } from "./alert.js";
import { directionOf, foreignAddress, icon, shownIf } from "./dom.js";
import { redraw } from "./screen.js";
import { ago, minutes, timeElement } from "./times.js";

/** @type {(hass: Hass, item: Item) => string | null} */
function episodeNote(hass, { audio, duration, played, position }) {
  if (position && duration) return say("time_left", { span: minutes(duration - position, hass) });
  if (played) return say("played");
  return duration ? minutes(duration, hass) : audio && say("audio");
}

/** @type {(context: Context, item: Item) => object} */
function byline({ hass, options }, item) {
  const { feed_name, time, read, saved } = item;
  const episode = episodeNote(hass, item);
  const age = time && timeElement(ago(time, hass, options.compact ? "narrow" : "long"), time, hass);
  const bookmark = html`
    <span class="saved" role="img" aria-label=${say("saved")}>${icon("bookmark")}</span>`;
  return html`
    <span class="byline">
      ${shownIf(!read, html`<span class="dot" role="img" aria-label=${say("unread")}></span>`)}
      <bdi class="feed">${feed_name}</bdi>
      ${age && html`<span class="age">${age}</span>`}
      ${episode && html`<bdi class="episode">${episode}</bdi>`}
      ${shownIf(saved, bookmark)}
    </span>`;
}

/** @type {(context: Context, item: Item) => object} */
export const heading = (context, item) => html`
  <span class="title">${item.title || say("untitled")}</span>
  ${alertFacts(context.hass, item)}
  ${byline(context, item)}`;

export class ItemRow {
  /** Whether the user has opened or marked it. */
  touched = false;
  /** @type {string | null} */
  #brokenPicture = null;
  /** @type {Partial<Item>[]} Marks that are on their way. */
  #sending = [];
  /** As the server last listed it. */
  #listed;
  /** With the marks since, which a list that it has left will never tell. */
  #known;

  /** @param {Item} item */
  constructor(item) {
    this.row_id = item.row_id;
    this.#listed = item;
    this.#known = item;
  }

  /** @returns {Item} */
  get item() {
    return Object.assign({}, this.#known, ...this.#sending);
  }

  /** @param {Item} item */
  update(item) {
    if (item !== this.#listed) [this.#listed, this.#known] = [item, item];
    return this;
  }

  /**
   * @param {Context} context
   * @param {object} state
   * @param {() => void} state.onClick
   * @param {unknown} [state.details] what stands below the headline while it is open, on a card
   * @param {boolean} [state.current] whether it is its turn on a card that rotates
   */
  render(context, { onClick, details, current }) {
    const { item } = this;
    const classes = classMap({ unread: !item.read, open: details, current });
    return html`
      <li class="item ${classes}">
        <button type="button" class="headline ${alertClasses(item)}" @click=${onClick}
          aria-expanded=${context.isPage ? nothing : Boolean(details)}>
          <span class="text" dir=${directionOf(item.title)}>${heading(context, item)}</span>
          ${context.options.pictures ? this.#picture(context) : undefined}
        </button>
        ${details}
      </li>`;
  }

  /** @param {Context} context */
  #picture({ hass }) {
    const address = foreignAddress(this.#known.image, hass);
    if (!address || address === this.#brokenPicture) return undefined;
    const onError = () => {
      this.#brokenPicture = address;
      redraw();
    };
    return html`
      <img alt="" loading="lazy" referrerpolicy="no-referrer" src=${address} @error=${onError}>`;
  }

  /** @param {Context} context */
  opened(context) {
    this.touched = true;
    if (!this.item.read) this.mark(context, "read", true);
  }

  /**
   * Shows a mark at once, and takes it back if the server refuses it.
   * @param {Context} context
   * @param {"read" | "saved" | "played"} name
   * @param {boolean} value
   */
  async mark({ hass, options }, name, value) {
    const { device_id, key } = this.item;
    const with_duplicates = name === "read" && options.skip_duplicates;
    const change = { device_id, key, mark: name, value, with_duplicates, marks: options.marks };
    this.touched = true;
    this.#sending.push({ [name]: value });
    redraw();
    const send = () => hass.callWS({ type: "feedwatch/mark", ...change });
    const worked = await whenReachable(hass, send);
    this.#sending.shift();
    if (worked) this.#known = { ...this.#known, [name]: value };
    redraw();
  }
}
