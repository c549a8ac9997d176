/** The schedule view: each feed's polls, backlog and problem. */

/** @import { Feed, Hass } from "../types.js" */

import { problemOf } from "../shared/actions.js";
import { each, iconButton, shownIf } from "../shared/dom.js";
import { isRefreshing, refresh, refreshNote } from "../shared/refresh.js";
import { ago, nextPoll, timeElement } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { byName, number, say } from "../words.js";

/** @type {(hass: Hass, feed: Feed, mayRefresh: boolean) => object} */
function feedRow(hass, feed, mayRefresh) {
  const { device_id: id, name, last_poll_at: last } = feed;
  const lastPoll = last ? timeElement(ago(last, hass), last, hass) : say("never");
  const label = say("refresh_feed", { name });
  const poll = iconButton("refresh", label, () => refresh(hass, [id]), { busy: isRefreshing(id) });
  return html`
    <li class="scheduled">
      <div class="text">
        <bdi class="title">${name}</bdi>
        <dl>
          <div><dt>${say("last_poll")}</dt><dd>${lastPoll}</dd></div>
          <div><dt>${say("next_poll")}</dt><dd>${nextPoll(feed.next_due_at, hass)}</dd></div>
          <div><dt>${say("backlog")}</dt><dd>${number(feed.backlog)}</dd></div>
        </dl>
        <p class="note problem" dir="auto">${problemOf(feed, hass)}</p>
        <p class="note" role="status">${refreshNote(id)}</p>
      </div>
      ${shownIf(mayRefresh, poll)}
    </li>`;
}

/**
 * Feeds with a problem come first. Then by name, so that a refresh moves no row from under a finger.
 * @type {(hass: Hass, feeds: Feed[], mayRefresh?: boolean) => object}
 */
export function schedule(hass, feeds, mayRefresh = false) {
  const ordered = byName(feeds).sort((a, b) => Number(!a.error) - Number(!b.error));
  return html`<ul>${each(ordered, (feed) => feedRow(hass, feed, mayRefresh))}</ul>`;
}
