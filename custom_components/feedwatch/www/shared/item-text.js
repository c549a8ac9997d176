/** An open item's text: its summary at once, and then the whole of it with its links. */

/** @import { Hass, Item, WholeItem } from "../types.js" */

import { guard, html } from "../vendor/lit.js";
import { say } from "../words.js";
import { ask, explain } from "./actions.js";
import { button, outsideLink, paragraph, shownIf, webAddress } from "./dom.js";
import { redraw } from "./screen.js";

/** @type {(link: WholeItem["links"][number]) => object} Its text is a stranger's word for it. */
const linkRow = ({ text, url }) => html`
  <li>
    ${outsideLink("link", url, html`<bdi>${text || url}</bdi>`)}
    <span class="note">${new URL(url).hostname}</span>
  </li>`;

/** @param {WholeItem["links"]} links */
function linkList(links) {
  const rows = links.filter(({ url }) => webAddress(url)).map(linkRow);
  return shownIf(rows.length, html`<ul class="links" aria-label=${say("links")}>${rows}</ul>`);
}

export class ItemText {
  /** @type {WholeItem | undefined} */
  #whole;
  /** @type {string | undefined} The summary that it was loaded with. An edit loads it again. */
  #loadedWith;
  #failure = "";
  #unfolded;

  /** @param {boolean} unfolded */
  constructor(unfolded) {
    this.#unfolded = unfolded;
  }

  /** @type {(hass: Hass, item: Item) => object} */
  render(hass, item) {
    const { summary, audio } = item;
    if (summary !== this.#loadedWith) this.#load(hass, item);
    const { content = "", links = [] } = this.#whole ?? {};
    // A summary is the start of the text in one line, or something of its own.
    const hasMore = content.replace(/\s+/g, " ").length > summary.length;
    const unfolded = this.#unfolded || !summary;
    const text = unfolded && content.length >= summary.length ? content : summary;
    const paragraphs = () => text.split("\n").map((line) => paragraph(line));
    return html`
      <div class="prose" tabindex="-1">
        <div class="summary">${guard([text], paragraphs)}</div>
        <p class="note">${this.#failure || shownIf(!text && !audio, say("no_summary"))}</p>
        ${shownIf(!unfolded && hasMore, button("action more", say("read_more"), this.#unfold))}
        ${shownIf(unfolded, linkList(links))}
      </div>`;
  }

  /** @type {(hass: Hass, item: Item) => Promise<void>} */
  async #load(hass, { device_id, key, summary }) {
    this.#loadedWith = summary;
    try {
      /** @type {{ items: WholeItem[] }} */
      const found = await ask(hass, "get_items", { device_id, keys: [key], include_content: true });
      [this.#whole, this.#failure] = [found.items[0], ""];
    } catch (error) {
      const reason = await explain(error, hass);
      if (this.#unfolded && !this.#whole) this.#failure = say("text_failed", { error: reason });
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
