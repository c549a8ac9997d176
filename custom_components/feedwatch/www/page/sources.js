/** What there is to read: all, unread, saved, each label and each feed, with unread counts. */

/** @import { FeedInFull, PageContext } from "../types.js" */

import { arrange, element, icon, setAttribute, setLabel, setText } from "../shared/dom.js";
import { number, say } from "../words.js";
import { addressOf, here } from "./address.js";

/** @typedef {{ place: string, id?: string, name: string, unread: number }} Source */

/** @type {Record<string, string | undefined>} */
const ICONS = {
  all: "view-list-outline",
  unread: "circle-medium",
  saved: "bookmark-outline",
  label: "label-outline",
};

class SourceLink {
  #name = element("bdi");
  #count = element("span", { class: "count" });
  #unread = 0;

  /** @param {Source} source */
  constructor({ place, id }) {
    const symbol = ICONS[place] ? [icon(ICONS[place])] : [];
    this.element = element("a", { href: addressOf(place, id) }, ...symbol, this.#name, this.#count);
  }

  /**
   * @param {Source} source
   * @param {boolean} current
   */
  render({ name, unread }, current) {
    setText(this.#name, name);
    setAttribute(this.element, "aria-current", current ? "page" : null);
    if (unread === this.#unread) return;
    this.#unread = unread;
    setText(this.#count, unread > 0 ? number(unread) : "");
    setLabel(this.#count, unread > 0 ? say("unread_count", { count: unread }) : "");
  }
}

/** @param {FeedInFull[]} feeds */
function labelsOf(feeds) {
  /** @type {Map<string, Source>} */
  const labels = new Map();
  for (const feed of feeds) {
    for (const [id, name] of Object.entries(feed.labels)) {
      const unread = (labels.get(id)?.unread ?? 0) + feed.unread;
      labels.set(id, { place: "label", id, name, unread });
    }
  }
  return [...labels.values()];
}

export class Sources {
  element = element("nav", { class: "sources", "aria-label": say("sources") });
  /** @type {Source | undefined} The one that the address names. */
  current;
  #labelsHeading = element("h3", {}, say("option_labels"));
  #feedsHeading = element("h3", {}, say("tab_feeds"));
  /** @type {Map<string, SourceLink>} */
  #links = new Map();
  #context;

  /** @param {PageContext} context */
  constructor(context) {
    this.#context = context;
  }

  render() {
    const { feeds = [], hass } = this.#context;
    const { compare } = new Intl.Collator(hass.locale.language, { numeric: true });
    /** @type {(sources: Source[]) => Source[]} */
    const byName = (sources) => sources.sort((a, b) => compare(a.name, b.name));
    const { place, id } = here();
    const known = this.#links;
    this.#links = new Map();
    this.current = undefined;
    /** @param {Source} source */
    const linkTo = (source) => {
      const key = `${source.place} ${source.id}`;
      const link = known.get(key) ?? new SourceLink(source);
      if (source.place === place && (source.id ?? "") === id) this.current = source;
      link.render(source, source === this.current);
      this.#links.set(key, link);
      return link.element;
    };
    const unread = feeds.reduce((sum, feed) => sum + feed.unread, 0);
    const labels = byName(labelsOf(feeds));
    const each = feeds.map(({ device_id, name, unread }) => ({
      place: "feed",
      id: device_id,
      name,
      unread,
    }));
    this.#labelsHeading.hidden = labels.length === 0;
    this.#feedsHeading.hidden = feeds.length === 0;
    arrange(this.element, [
      linkTo({ place: "all", name: say("all_items"), unread: 0 }),
      linkTo({ place: "unread", name: say("unread_items"), unread }),
      linkTo({ place: "saved", name: say("saved_items"), unread: 0 }),
      this.#labelsHeading,
      ...labels.map(linkTo),
      this.#feedsHeading,
      ...byName(each).map(linkTo),
    ]);
  }
}
