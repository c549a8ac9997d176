/** The dialogs that change and delete feeds. */

/** @import { FeedInFull, Hass } from "../types.js" */

import { call } from "../shared/actions.js";
import { button, shownIf } from "../shared/dom.js";
import { span } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { field, openDialog } from "./dialog.js";
import { openSettings } from "./feed-settings.js";

const DAY_SECONDS = 86_400;
const POLLS_A_DAY = [1440, 288, 96, 48, 24, 12, 4, 2, 1];

/** @param {FeedInFull[]} feeds */
export const idsOf = (feeds) => feeds.map((feed) => feed.device_id);

/** @type {(hass: Hass, pollsADay: number) => object} With 0, the server chooses. */
function rateField(hass, chosen) {
  const counts = [...new Set([...POLLS_A_DAY, chosen])].filter(Boolean).sort((a, b) => b - a);
  const options = counts.map((count) => {
    const isUsual = POLLS_A_DAY.includes(count);
    const text = isUsual ? span(DAY_SECONDS / count, hass) : say("polls_a_day", { count });
    return html`<option value=${count} ?selected=${count === chosen}>${text}</option>`;
  });
  if (!chosen) options.unshift(html`<option value="">${say("usual_rate")}</option>`);
  return field(say("poll_interval"), html`<select name="fetches_per_day">${options}</select>`);
}

/**
 * The everyday settings. The rest are in the integration's own form.
 * @param {Hass} hass
 * @param {Pick<FeedInFull, "url" | "name" | "fetches_per_day">} feed
 * @param {unknown} [found] what is at the address
 */
export function feedFields(hass, { url, name, fetches_per_day }, found) {
  const address = html`<input name="url" value=${url} inputmode="url" required dir="ltr">`;
  return html`
    ${field(say("address"), address, say("address_help"))}
    ${found}
    ${field(say("name"), html`<input name="name" value=${name} dir="auto">`, say("name_help"))}
    ${rateField(hass, fetches_per_day)}`;
}

/** @type {(hass: Hass, feed: FeedInFull) => void} */
export function editFeed(hass, feed) {
  const { device_id } = feed;
  const before = new Map(Object.entries(feed));
  openDialog({
    title: say("settings_of", { name: feed.name }),
    content: html`
      ${feedFields(hass, feed)}
      ${button("link", say("all_settings"), () => openSettings(feed.subentry_id))}
      <a class="link" href="/config/devices/device/${device_id}">${say("device_page")}</a>`,
    confirm: say("save_changes"),
    submit: (values) => {
      const changes = Object.entries(values).filter(([key, text]) => text !== `${before.get(key)}`);
      return call(hass, "update_feed", { device_id, ...Object.fromEntries(changes) });
    },
  });
}

/** @type {(hass: Hass, feeds: FeedInFull[], onDone: () => void) => void} */
export function changeRate(hass, feeds, onDone) {
  openDialog({
    title: say("change_rate_of", { count: feeds.length }),
    content: rateField(hass, feeds[0]?.fetches_per_day ?? 0),
    confirm: say("save_changes"),
    submit: (values) =>
      call(hass, "update_feed", { device_id: idsOf(feeds), ...values }).then(onDone),
  });
}

/** @type {(hass: Hass, feeds: FeedInFull[], onDone: () => void) => void} */
export function deleteFeeds(hass, feeds, onDone) {
  const count = feeds.reduce((sum, feed) => sum + feed.saved, 0);
  openDialog({
    title: say("delete_feeds", { count: feeds.length }),
    content: html`
      <ul class="names">${feeds.map(({ name }) => html`<li><bdi>${name}</bdi></li>`)}</ul>
      <p>${say("delete_warning")}</p>
      ${shownIf(count, html`<p class="problem">${say("delete_saved", { count })}</p>`)}`,
    confirm: say("delete"),
    destructive: true,
    submit: () => call(hass, "remove_feed", { device_id: idsOf(feeds) }).then(onDone),
  });
}
