/** An open item's text: its summary at once, and then the whole of it with its links. */

/** @import { Context, Item, WholeItem } from "../types.js" */

import { say } from "../words.js";
import { ask, explain } from "./actions.js";
import { button, element, outsideLink, setProse, setText, webAddress } from "./dom.js";

/** @param {string} text with one paragraph a line */
function paragraphs(text) {
  return text.split("\n").map((part) => {
    const paragraph = element("p");
    setProse(paragraph, part);
    return paragraph;
  });
}

/** @param {WholeItem["links"]} links */
function linkRows(links) {
  return links.flatMap(({ text, url }) => {
    if (!webAddress(url) || !URL.canParse(url)) return [];
    const link = outsideLink("link", element("bdi", {}, text || url));
    link.href = url;
    // A link's text is a stranger's word for where it leads.
    return [element("li", {}, link, " ", element("span", { class: "note" }, link.hostname))];
  });
}

export class ItemText {
  #text = element("div", { class: "summary" });
  #note = element("p", { class: "note" });
  #more = button("action more", () => this.#unfold(), say("read_more"));
  #links = element("ul", { class: "links", "aria-label": say("links") });
  element = element(
    "div",
    { class: "prose", tabindex: "-1" },
    this.#text,
    this.#note,
    this.#more,
    this.#links,
  );
  /** @type {WholeItem | undefined} */
  #whole;
  #failure = "";
  #shown = "";
  #unfolded;
  #context;
  #item;

  /**
   * @param {Context} context
   * @param {() => Item} item
   */
  constructor(context, item) {
    this.#context = context;
    this.#item = item;
    this.#unfolded = context.page !== undefined;
  }

  async load() {
    const { hass } = this.#context;
    const { device_id, key } = this.#item();
    try {
      /** @type {{ items: WholeItem[] }} */
      const { items } = await ask(hass, "get_items", {
        device_id,
        keys: [key],
        include_content: true,
      });
      this.#whole = items[0];
      this.#links.replaceChildren(...linkRows(this.#whole?.links ?? []));
      this.#failure = "";
    } catch (error) {
      const reason = await explain(error, hass);
      if (this.#unfolded && !this.#whole) this.#failure = say("text_failed", { error: reason });
    }
    this.render();
  }

  render() {
    const { summary, audio } = this.#item();
    const content = this.#whole?.content ?? "";
    // A summary is the start of the text in one line, or something of its own.
    const hasMore = content.replace(/\s+/g, " ").length > summary.length;
    const unfolded = this.#unfolded || !summary;
    const text = unfolded && content.length >= summary.length ? content : summary;
    if (text !== this.#shown) this.#text.replaceChildren(...paragraphs(text));
    this.#shown = text;
    setText(this.#note, this.#failure || (text || audio ? "" : say("no_summary")));
    this.#more.hidden = unfolded || !hasMore;
    this.#links.hidden = !unfolded || this.#links.childElementCount === 0;
  }

  #unfold() {
    this.#unfolded = true;
    this.element.focus({ preventScroll: true });
    this.render();
  }
}
