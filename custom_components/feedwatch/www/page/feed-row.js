/** One feed in the table. */

/** @import { FeedInFull, Hass, PageContext } from "../types.js" */

import { problemOf } from "../shared/actions.js";
import { element, iconButton, setAttribute, setLabel, setText } from "../shared/dom.js";
import { refreshNote } from "../shared/refresh.js";
import { absolute, ago, ahead, showTime, span } from "../shared/times.js";
import { number, say } from "../words.js";
import { addressOf } from "./address.js";
import { editFeed } from "./feed-dialogs.js";

const SVG = "http://www.w3.org/2000/svg";
const CHART_HEIGHT = 24;
const DAY_WIDTH = 4;

/** @param {FeedInFull} feed */
export const itemsOf = (feed) => feed.days.reduce((sum, count) => sum + count, 0);

/**
 * @param {FeedInFull} feed
 * @param {Hass} hass
 */
export function reasonOf(feed, hass) {
  if (feed.state === "held" && feed.held_until) {
    return say("held_until", { time: absolute(feed.held_until, hass, { weekday: "long" }) });
  }
  if (feed.state === "silent" && feed.usual_gap) {
    return say("usual_gap", { span: span(feed.usual_gap, hass) });
  }
  return problemOf(feed, hass) || (feed.state === "off" ? say("why_off") : "");
}

/**
 * A bar for each day, as one path.
 * @param {number[]} days
 */
function bars(days) {
  // One item a day should not look like a flood.
  const most = Math.max(3, ...days);
  const bar = (/** @type {number} */ count, /** @type {number} */ day) => {
    const height = Math.max(3, Math.round((CHART_HEIGHT * count) / most));
    return count > 0 ? `M${day * DAY_WIDTH} ${CHART_HEIGHT}v-${height}h3v${height}z` : "";
  };
  return days.map(bar).join("");
}

/**
 * @param {string} kind the class
 * @param {string} label shown on a phone, where the table has no head
 * @param {Node[]} children
 */
function cell(kind, label, ...children) {
  return element("td", { class: kind, "data-label": label }, ...children);
}

export class FeedRow {
  checkbox = element("input", { type: "checkbox" });
  #name = element("bdi");
  #host = element("p", { class: "note host" });
  #state = element("span");
  #reason = element("p", { class: "note reason", dir: "auto" });
  #outcome = element("p", { class: "note outcome", role: "status" });
  #newest = element("time");
  #next = element("time");
  #chart = document.createElementNS(SVG, "svg");
  #bars = document.createElementNS(SVG, "path");
  #total = element("span", { class: "note", "aria-hidden": "true" });
  #settings = iconButton("cog-outline", "", () => editFeed(this.#page, this.feed));
  /** @type {unknown[]} */
  #drawnFrom = [];
  #page;

  /**
   * @param {PageContext} page
   * @param {FeedInFull} feed
   */
  constructor(page, feed) {
    this.#page = page;
    this.feed = feed;
    this.#chart.setAttribute("viewBox", `0 0 ${feed.days.length * DAY_WIDTH} ${CHART_HEIGHT}`);
    this.#chart.setAttribute("role", "img");
    this.#chart.append(this.#bars);
    const link = element("a", { href: addressOf("feed", feed.device_id) }, this.#name);
    this.element = element(
      "tr",
      {},
      cell("name", "", link, this.#host),
      cell("state", "", this.#state, this.#reason, this.#outcome),
      cell("newest", say("column_newest"), this.#newest),
      cell("activity", "", element("div", {}, this.#chart, this.#total)),
      cell("next", say("column_next"), this.#next),
    );
    if (!page.hass.user?.is_admin) return;
    this.element.prepend(cell("select", "", element("label", {}, this.checkbox)));
    this.element.append(cell("settings", "", this.#settings));
  }

  render() {
    const { feed } = this;
    const { hass } = this.#page;
    const { name, last_item_at: newest, next_due_at: next } = feed;
    const age = newest ? ago(newest, hass) : say("no_date");
    const wait = next ? ahead(next, hass) : say("not_scheduled");
    setText(this.#outcome, refreshNote(feed.device_id));
    // Each poll draws the table again, and changes one row in a thousand.
    const drawnFrom = [feed, age, wait, hass.locale, hass.localize];
    if (drawnFrom.every((one, index) => one === this.#drawnFrom[index])) return;
    this.#drawnFrom = drawnFrom;
    setText(this.#name, name);
    setText(this.#host, URL.canParse(feed.url) ? new URL(feed.url).host : "");
    setText(this.#state, say(`state_${feed.state}`));
    setAttribute(this.#state, "class", `badge ${feed.state}`);
    setText(this.#reason, reasonOf(feed, hass));
    showTime(this.#newest, age, newest, hass);
    showTime(this.#next, wait, next, hass);
    setAttribute(this.#bars, "d", bars(feed.days));
    setAttribute(this.#chart, "aria-label", say("items_in_30_days", { count: itemsOf(feed) }));
    setText(this.#total, number(itemsOf(feed)));
    setAttribute(this.checkbox, "aria-label", say("select_feed", { name }));
    setLabel(this.#settings, say("settings_of", { name }));
  }
}
