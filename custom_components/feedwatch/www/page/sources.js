/** What there is to read: all, unread, saved, each topic, label and feed, with unread counts. */

/** @import { FeedInFull, Topic } from "../types.js" */

import { icon, shownIf } from "../shared/dom.js";
import { html, nothing } from "../vendor/lit.js";
import { byName, number, say } from "../words.js";
import { addressOf, here } from "./address.js";

/** @typedef {{ place: string, id?: string, name: string, unread?: number }} Source */
/** @typedef {{ heading?: string, sources: Source[] }} Group */

/** @type {Record<string, string | undefined>} */
const ICONS = {
  all: "view-list-outline",
  unread: "circle-medium",
  saved: "bookmark-outline",
  topic: "pound",
  label: "label-outline",
};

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

/** @type {(place: string, devices: (FeedInFull | Topic)[]) => Source[]} */
const devicesAt = (place, devices) =>
  byName(devices).map(({ device_id: id, name, unread }) => ({ place, id, name, unread }));

/** @type {(feeds: FeedInFull[], topics: Topic[]) => Group[]} */
export function groupsOf(feeds, topics) {
  const unread = feeds.reduce((sum, feed) => sum + feed.unread, 0);
  const always = [
    { place: "all", name: say("all_items") },
    { place: "unread", name: say("unread_items"), unread },
    { place: "saved", name: say("saved_items") },
  ];
  return [
    { sources: always },
    { heading: say("topics"), sources: devicesAt("topic", topics) },
    { heading: say("option_labels"), sources: byName(labelsOf(feeds)) },
    { heading: say("tab_feeds"), sources: devicesAt("feed", feeds) },
  ];
}

/**
 * The source that the address names.
 * @param {Group[]} groups
 */
export function currentOf(groups) {
  const { place, id } = here();
  const all = groups.flatMap(({ sources }) => sources);
  return all.find((source) => source.place === place && (source.id ?? "") === id);
}

/** @type {(source: Source, isCurrent: boolean) => object} */
function link({ place, id, name, unread: count }, isCurrent) {
  const label = count ? say("unread_count", { count }) : nothing;
  return html`
    <a href=${addressOf(place, id)} aria-current=${isCurrent ? "page" : nothing}>
      ${ICONS[place] && icon(ICONS[place])}
      <bdi>${name}</bdi>
      <span class="count" aria-label=${label} title=${label}>${count ? number(count) : ""}</span>
    </a>`;
}

/** @param {Group[]} groups */
export function sourceLinks(groups) {
  const current = currentOf(groups);
  return groups.map(({ heading, sources }) => [
    shownIf(heading && sources.length, html`<h3>${heading}</h3>`),
    sources.map((source) => link(source, source === current)),
  ]);
}
