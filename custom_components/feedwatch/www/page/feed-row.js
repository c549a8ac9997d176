/** One feed in the table. */

/** @import { FeedInFull, Hass } from "../types.js" */

import { problemOf } from "../shared/actions.js";
import { iconButton, shownIf } from "../shared/dom.js";
import { refreshNote } from "../shared/refresh.js";
import { absolute, ago, nextPoll, span, timeElement } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { number, say } from "../words.js";
import { addressOf } from "./address.js";
import { editFeed } from "./feed-dialogs.js";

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
 * A cell's `data-label` shows on a phone, where the table has no head.
 * @type {(hass: Hass, feed: FeedInFull, checkbox: object) => object}
 */
export function feedRow(hass, feed, checkbox) {
  const { device_id, name, url, state, days, last_item_at: newest } = feed;
  const isAdmin = hass.user?.is_admin;
  const cog = iconButton("cog-outline", say("settings_of", { name }), () => editFeed(hass, feed));
  return html`
    <tr>
      ${shownIf(isAdmin, checkbox)}
      <td class="name">
        <a href=${addressOf("feed", device_id)}><bdi>${name}</bdi></a>
        <p class="note host">${URL.canParse(url) ? new URL(url).host : ""}</p>
      </td>
      <td class="state">
        <span class="badge state-${state}">${say(`state_${state}`)}</span>
        <p class="note reason" dir="auto">${reasonOf(feed, hass)}</p>
        <p class="note outcome" role="status">${refreshNote(device_id)}</p>
      </td>
      <td class="newest" data-label=${say("column_newest")}>
        ${newest ? timeElement(ago(newest, hass), newest, hass) : say("no_date")}
      </td>
      <td class="activity">
        <div>
          <svg role="img" aria-label=${say("items_in_30_days", { count: itemsOf(feed) })}
            viewBox="0 0 ${days.length * DAY_WIDTH} ${CHART_HEIGHT}"><path d=${bars(days)} /></svg>
          <span class="note" aria-hidden="true">${number(itemsOf(feed))}</span>
        </div>
      </td>
      <td class="next" data-label=${say("column_next")}>${nextPoll(feed.next_due_at, hass)}</td>
      ${shownIf(isAdmin, html`<td class="settings">${cog}</td>`)}
    </tr>`;
}
