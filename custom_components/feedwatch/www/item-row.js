/** One item: a headline that opens. */

/** @import { Context, Item } from "./types.js" */

import { run } from "./actions.js";
import { button, element, setAttribute, setText, webAddress } from "./dom.js";
import { ItemDetails } from "./item-details.js";
import { ago, showTime } from "./times.js";
import { say } from "./words.js";

export class ItemRow {
  open = false;
  #title = element("span", { class: "title" });
  #dot = element("span", { class: "dot", role: "img", "aria-label": say("unread") });
  #feed = element("bdi", { class: "feed" });
  #time = element("time", { dir: "auto" });
  #picture = element("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer" });
  /** @type {string | null} */
  #brokenPicture = null;
  /** @type {ItemDetails | undefined} Made on first opening. */
  #details;
  #context;

  /**
   * @param {Context} context
   * @param {Item} item
   */
  constructor(context, item) {
    this.#context = context;
    this.item = item;
    const age = element("span", { class: "age" }, this.#time);
    const byline = element("span", { class: "byline" }, this.#dot, this.#feed, age);
    const text = element("span", { class: "text", dir: "auto" }, this.#title, byline);
    this.headline = button("headline", () => this.#toggle(), text, this.#picture);
    this.element = element("li", { class: "item" }, this.headline);
    this.#picture.addEventListener("error", () => {
      this.#brokenPicture = this.#picture.getAttribute("src");
      this.#picture.hidden = true;
    });
  }

  render() {
    const { hass, options } = this.#context;
    const { title, feed_name, time, read, image } = this.item;
    this.element.classList.toggle("unread", !read);
    this.element.classList.toggle("open", this.open);
    setAttribute(this.headline, "aria-expanded", String(this.open));
    this.#dot.hidden = read;
    setText(this.#title, title || say("untitled"));
    setText(this.#feed, feed_name);
    const age = time ? ago(time, hass, options.compact ? "narrow" : "long") : "";
    showTime(this.#time, age, time, hass);
    const picture = options.pictures ? webAddress(image) : null;
    setAttribute(this.#picture, "src", picture);
    this.#picture.hidden = !picture || picture === this.#brokenPicture;
    if (this.#details) {
      this.#details.element.hidden = !this.open;
      this.#details.render(this.item);
    }
  }

  pause() {
    this.#details?.pause();
  }

  #toggle() {
    this.open = !this.open;
    if (!this.#details) {
      this.#details = new ItemDetails(this.#context, () => this.item);
      this.element.append(this.#details.element);
    }
    this.render();
    if (this.open) {
      this.#markRead();
    } else {
      this.pause();
      // The row may have stayed only because it was open.
      this.#context.redraw();
    }
  }

  async #markRead() {
    const { read, device_id, key } = this.item;
    if (read) return;
    if (await run(this.#context.hass, "mark_read", { device_id: [device_id] }, { keys: [key] })) {
      // With "unread only", no snapshot will hold this item again to say so.
      this.item = { ...this.item, read: true };
      this.render();
    }
  }
}
