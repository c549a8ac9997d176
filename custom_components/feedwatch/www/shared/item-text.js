/** An open item's text: its summary at once, then its body, and its page's article on request. */

/** @import { Context, Hass, Item, WholeItem } from "../types.js" */

import { guard, html } from "../vendor/lit.js";
import { say } from "../words.js";
import { ask, explain } from "./actions.js";
import { bodyOf } from "./body.js";
import { button, directionOf, foreignAddress, outsideLink, paragraph, shownIf } from "./dom.js";
import { redraw } from "./screen.js";

/** @type {(link: WholeItem["links"][number]) => object} Its text is a stranger's word for it. */
const linkRow = ({ text, url }) => html`
  <li>
    ${outsideLink("link", url, html`<bdi>${text || url}</bdi>`)}
    <span class="note">${new URL(url).hostname}</span>
  </li>`;

/**
 * A text with no HTML has its links below it.
 * @type {(hass: Hass, text: string, links: WholeItem["links"]) => unknown[]}
 */
function plainText(hass, text, links) {
  const rows = links.filter(({ url }) => foreignAddress(url, hass)).map(linkRow);
  return [
    text.split("\n").map((line) => paragraph(line)),
    shownIf(rows.length, html`<ul class="links" aria-label=${say("links")}>${rows}</ul>`),
  ];
}

export class ItemText {
  /** Whether the server has answered, with the body or without. */
  isLoaded = false;
  /** @type {WholeItem | undefined} */
  #whole;
  /** @type {string | undefined} The summary that it was loaded with. An edit loads it again. */
  #loadedWith;
  /** @type {"asked" | "shown" | undefined} */
  #article;
  #failure = "";
  #unfolded;

  /** @param {boolean} unfolded */
  constructor(unfolded) {
    this.#unfolded = unfolded;
  }

  /** @type {(context: Context, item: Item) => object} */
  render(context, item) {
    const { summary, audio } = item;
    if (summary !== this.#loadedWith) this.#load(context.hass, item);
    const { content = "", html: markup = "" } = this.#whole ?? {};
    // A summary is the start of the text in one line, or something of its own.
    const hasMore =
      content.replace(/\s+/g, " ").length > summary.length || /<(img|a) /.test(markup);
    const whole = this.#unfolded || !summary ? this.#whole : undefined;
    const isEmpty = this.isLoaded && !(summary || content || markup || audio);
    const text = () => this.#text(context, summary, whole);
    return html`
      <div class="prose" tabindex="-1">
        <p class="note problem" role="status">${this.#failure}</p>
        ${shownIf(context.isPage && this.isLoaded && !markup.includes("<img"), cover(context, item))}
        ${guard([summary, whole], text)}
        ${shownIf(isEmpty, html`<p class="note">${say("no_summary")}</p>`)}
        ${shownIf(!whole && hasMore, button("action more", say("read_more"), this.#unfold))}
      </div>`;
  }

  /** @type {(context: Context, summary: string, whole?: WholeItem) => object} */
  #text({ hass, options }, summary, whole) {
    const { content = "", html: markup = "", links = [] } = whole ?? {};
    const text = content.length >= summary.length ? content : summary;
    // A picture may be all of a body, and the summary something else.
    const parts = markup
      ? [shownIf(summary && !content, paragraph(summary)), bodyOf(markup, hass, !!options.pictures)]
      : plainText(hass, text, links);
    return html`<div class="summary" dir=${directionOf(text)}>${parts}</div>`;
  }

  /** @type {(hass: Hass, item: Item) => unknown} */
  articleButton(hass, item) {
    if (this.#article === "shown") return undefined;
    const label = say(this.#article ? "working" : "whole_article");
    return button("action main", label, () => this.#loadArticle(hass, item), "text-long");
  }

  /** @type {(hass: Hass, item: Item) => Promise<void>} */
  async #load(hass, { device_id, key, summary }) {
    this.#loadedWith = summary;
    try {
      const request = { device_id, keys: [key], include_content: true, include_html: true };
      /** @type {{ items: WholeItem[] }} */
      const { items } = await ask(hass, "get_items", request);
      [this.#whole, this.#failure] = [items[0], ""];
    } catch (error) {
      const reason = await explain(error, hass);
      if (this.#unfolded && !this.#whole) this.#failure = say("text_failed", { error: reason });
    }
    this.isLoaded = true;
    redraw();
  }

  /** @type {(hass: Hass, item: Item) => Promise<void>} */
  async #loadArticle(hass, { device_id, key }) {
    if (this.#article) return;
    [this.#article, this.#failure] = ["asked", ""];
    redraw();
    try {
      /** @type {{ item: WholeItem }} */
      const { item } = await ask(hass, "get_article", { device_id, key });
      [this.#whole, this.#article, this.#unfolded] = [item, "shown", true];
    } catch (error) {
      [this.#article, this.#failure] = [undefined, await explain(error, hass)];
    }
    redraw();
  }

  /** @type {import("./dom.js").Handler} */
  #unfold = ({ currentTarget }) => {
    this.#unfolded = true;
    currentTarget.parentElement?.focus({ preventScroll: true });
    redraw();
  };
}

/**
 * The item's own picture, for a body that has none.
 * @type {(context: Context, item: Item) => unknown}
 */
function cover({ hass }, { image, audio }) {
  const address = foreignAddress(image, hass);
  const kind = audio ? "cover small" : "cover";
  return address && html`<img class=${kind} alt="" referrerpolicy="no-referrer" src=${address}>`;
}
