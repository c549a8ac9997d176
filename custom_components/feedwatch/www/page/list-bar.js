/** What stands above the page's list of items, and in place of an empty one. */

/** @import { Hass } from "../types.js" */
/** @import { Listing } from "./listing.js" */
/** @import { Shell } from "./shell.js" */

import { button, icon, iconButton, shownIf } from "../shared/dom.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { addFeed } from "./add-feed.js";
import { amend, closeLayer, here, isOnTop, openLayer } from "./address.js";
import { searchBox } from "./search-box.js";
import { editTopic, keepAsTopic } from "./topics.js";

/** @type {(parameter: string, label: string) => object} */
function toggle(parameter, label) {
  const isOn = here().query.has(parameter);
  return html`
    <button type="button" class="choice" aria-pressed=${isOn}
      @click=${() => amend({ [parameter]: isOn ? "" : "1" })}>${label}</button>`;
}

/** @type {(page: Shell, title: string, listing: Listing, markAllRead: () => void) => object} */
export function listBar({ hass, topics }, title, listing, markAllRead) {
  const { target, search, saved_only } = listing.request;
  // On a phone, the sources unfold in place of the items.
  const isChoosing = isOnTop("sources");
  const choose = () => (isChoosing ? closeLayer("sources") : openLayer("sources"));
  const hasUnread =
    search || saved_only ? listing.rows.some((row) => !row.item.read) : listing.firstPage?.unread;
  const keep = button("action", say("keep_as_topic"), () => keepAsTopic(hass), "pound");
  const topic = topics.find(({ device_id }) => device_id === here().id);
  const settings = say("settings_of", { name: title });
  const cog = topic && iconButton("cog-outline", settings, () => editTopic(hass, topic));
  return html`
    <div class="bar">
      <h2 tabindex="-1">
        <bdi>${title}</bdi>
        <button type="button" class="choose" aria-expanded=${isChoosing} @click=${choose}>
          <bdi>${title}</bdi>${icon("menu-down")}
        </button>
      </h2>
      ${shownIf(hass.user?.is_admin, cog)}
      ${shownIf(hasUnread, iconButton("check-all", say("mark_all_read"), markAllRead))}
      ${searchBox(say("search_items"))}
    </div>
    <div class="choices">
      ${shownIf(target, toggle("unread", say("option_unread_only")))}
      ${toggle("oldest", say("oldest_first"))}
      ${shownIf(search && hass.user?.is_admin && !topic && !saved_only, keep)}
    </div>`;
}

/** @param {Listing} listing */
function emptiness({ firstPage, request: { unread_only, saved_only, search, target } }) {
  if (!firstPage) return "loading";
  if (firstPage.feed_count === 0) return target ? "no_such_source" : "no_feeds";
  if (search) return "nothing_found";
  if (saved_only) return "no_saved";
  return unread_only ? "no_unread" : "no_items";
}

/** @type {(hass: Hass, listing: Listing) => object} */
export function emptyList(hass, listing) {
  const reason = emptiness(listing);
  const add = button("action", say("add_feed"), () => addFeed(hass));
  return html`
    <p class="empty">${say(reason)}</p>
    ${shownIf(reason === "no_feeds" && hass.user?.is_admin, add)}`;
}
