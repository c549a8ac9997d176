/** One item: a headline that opens. */

/** @import { Context, Item } from "../types.js" */

import { classMap, html } from "../vendor/lit.js";
import { say } from "../words.js";
import { call, whenReachable } from "./actions.js";
import { directionOf, icon, shownIf, webAddress } from "./dom.js";
import { ItemDetails } from "./item-details.js";
import { redraw } from "./screen.js";
import { ago, minutes, timeElement } from "./times.js";

/** @type {(context: Context, item: Item) => object} */
function byline({ hass, options }, { feed_name, time, read, saved, audio, duration, played }) {
  const length = duration ? minutes(duration, hass) : audio && say("audio");
  const episode = played ? say("played") : length;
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

export class ItemRow {
  open = false;
  /** Whether the user has opened or marked it. */
  touched = false;
  /** @type {string | null} */
  #brokenPicture = null;
  /** @type {ItemDetails | undefined} Made on first opening. */
  #details;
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

  /** @param {Context} context */
  render(context, current = false) {
    const { item, open } = this;
    return html`
      <li class="item ${classMap({ unread: !item.read, open, current })}">
        <button type="button" class="headline" aria-expanded=${open}
          @click=${() => this.setOpen(context, !open)}>
          <span class="text" dir=${directionOf(item.title)}>
            <span class="title">${item.title || say("untitled")}</span>
            ${byline(context, item)}
          </span>
          ${context.options.pictures ? this.#picture() : undefined}
        </button>
        ${open ? this.#details?.render(context) : undefined}
      </li>`;
  }

  #picture() {
    const address = webAddress(this.#known.image);
    if (!address || address === this.#brokenPicture) return undefined;
    const onError = () => {
      this.#brokenPicture = address;
      redraw();
    };
    return html`
      <img alt="" loading="lazy" referrerpolicy="no-referrer" src=${address} @error=${onError}>`;
  }

  /**
   * @param {Context} context
   * @param {boolean} open
   */
  setOpen(context, open) {
    this.open = open;
    if (open) {
      this.touched = true;
      this.#details = new ItemDetails(context, this);
      if (!this.item.read) this.mark(context, "read", true);
    }
    redraw();
    if (open) context.page?.opened(this);
  }

  /**
   * Shows a mark at once, and takes it back if the server refuses it.
   * @param {Context} context
   * @param {"read" | "saved"} name
   * @param {boolean} value
   */
  async mark({ hass, options }, name, value) {
    const { device_id, key } = this.item;
    const together = name === "read" && options.skip_duplicates && { with_duplicates: true };
    const data = { device_id, keys: [key], [name]: value, ...together };
    this.touched = true;
    this.#sending.push({ [name]: value });
    redraw();
    const worked = await whenReachable(hass, () => call(hass, `mark_${name}`, data));
    this.#sending.shift();
    if (worked) this.#known = { ...this.#known, [name]: value };
    redraw();
  }
}
