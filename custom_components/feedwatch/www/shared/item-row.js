/** One item: a headline that opens. */

/** @import { Context, Item } from "../types.js" */

import { say } from "../words.js";
import { call, whenReachable } from "./actions.js";
import { button, directionOf, element, icon, setAttribute, setText, webAddress } from "./dom.js";
import { ItemDetails } from "./item-details.js";
import { ago, minutes, showTime } from "./times.js";

export class ItemRow {
  open = false;
  /** Whether the user has opened or marked it. */
  touched = false;
  #title = element("span", { class: "title" });
  #dot = element("span", { class: "dot", role: "img", "aria-label": say("unread") });
  #feed = element("bdi", { class: "feed" });
  #time = element("time", { dir: "auto" });
  #episode = element("bdi", { class: "episode" });
  #saved = element(
    "span",
    { class: "saved", role: "img", "aria-label": say("saved") },
    icon("bookmark"),
  );
  #picture = element("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer" });
  /** @type {string | null} */
  #brokenPicture = null;
  /** @type {ItemDetails | undefined} Made on first opening. */
  #details;
  /** @type {{ name: "read" | "saved", value: boolean }[]} Marks that are on their way. */
  #sending = [];
  /** @type {Item} As the server last listed it. */
  #listed;
  /** @type {Item} With the marks since, which a list that it has left will never tell. */
  #known;
  #text;
  #context;

  /**
   * @param {Context} context
   * @param {Item} item
   */
  constructor(context, item) {
    this.#context = context;
    this.#listed = item;
    this.#known = item;
    const age = element("span", { class: "age" }, this.#time);
    const facts = [this.#dot, this.#feed, age, this.#episode, this.#saved];
    const byline = element("span", { class: "byline" }, ...facts);
    this.#text = element("span", { class: "text" }, this.#title, byline);
    this.headline = button("headline", () => this.setOpen(!this.open), this.#text, this.#picture);
    this.element = element("li", { class: "item" }, this.headline);
    this.#picture.addEventListener("error", () => {
      this.#brokenPicture = this.#picture.getAttribute("src");
      this.#picture.hidden = true;
    });
  }

  /** @returns {Item} */
  get item() {
    const marks = this.#sending.map(({ name, value }) => [name, value]);
    return { ...this.#known, ...Object.fromEntries(marks) };
  }

  /** @param {Item} item */
  update(item) {
    if (item === this.#listed) return;
    const edited = item.summary !== this.#listed.summary;
    this.#listed = item;
    this.#known = item;
    if (edited && this.open) this.#details?.load();
  }

  render() {
    const { hass, options } = this.#context;
    const { title, feed_name, time, read, saved, image } = this.item;
    this.element.classList.toggle("unread", !read);
    this.element.classList.toggle("open", this.open);
    setAttribute(this.headline, "aria-expanded", String(this.open));
    this.#dot.hidden = read;
    this.#saved.hidden = !saved;
    setText(this.#title, title || say("untitled"));
    setAttribute(this.#text, "dir", directionOf(title));
    setText(this.#feed, feed_name);
    const age = time ? ago(time, hass, options.compact ? "narrow" : "long") : "";
    showTime(this.#time, age, time, hass);
    this.#renderEpisode();
    const picture = options.pictures ? webAddress(image) : null;
    setAttribute(this.#picture, "src", picture);
    this.#picture.hidden = !picture || picture === this.#brokenPicture;
    if (this.#details) {
      this.#details.element.hidden = !this.open;
      if (this.open) this.#details.render();
    }
  }

  #renderEpisode() {
    const { audio, duration, played } = this.item;
    const length = duration ? minutes(duration, this.#context.hass) : audio && say("audio");
    setText(this.#episode, played ? say("played") : length || "");
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.open = open;
    if (open) {
      this.touched = true;
      if (!this.#details) {
        this.#details = new ItemDetails(this.#context, this);
        this.element.append(this.#details.element);
      }
      this.#details.load();
      if (!this.item.read) this.mark("read", true);
      this.#context.page?.opened(this);
    }
    this.render();
    // The row may have stayed only because it was open.
    if (!open) this.#context.redraw();
  }

  /**
   * Shows a mark at once, and takes it back if the server refuses it.
   * @param {"read" | "saved"} name
   * @param {boolean} value
   */
  async mark(name, value) {
    const { hass, options } = this.#context;
    const { device_id, key } = this.item;
    const together = name === "read" && options.skip_duplicates && { with_duplicates: true };
    const data = { device_id, keys: [key], [name]: value, ...together };
    this.touched = true;
    this.#sending.push({ name, value });
    this.render();
    const worked = await whenReachable(hass, () => call(hass, `mark_${name}`, data));
    this.#sending.shift();
    if (worked) this.#known = { ...this.#known, [name]: value };
    this.render();
  }
}
