/** The dialogs that add, change and delete feeds. */

/** @import { FeedInFull, PageContext } from "../types.js" */

import { call } from "../shared/actions.js";
import { element } from "../shared/dom.js";
import { span } from "../shared/times.js";
import { say } from "../words.js";
import { field, openDialog } from "./dialog.js";

const INTEGRATION_PAGE = "/config/integrations/integration/feedwatch";
const DAY_SECONDS = 86_400;
const POLLS_A_DAY = [1440, 288, 96, 48, 24, 12, 4, 2, 1];
const USUAL_POLLS = 24;

/**
 * @param {PageContext} page
 * @param {number} chosen polls a day
 */
function rateField({ hass }, chosen) {
  const options = [...new Set([...POLLS_A_DAY, chosen])]
    .sort((a, b) => b - a)
    .map((count) => {
      const text = POLLS_A_DAY.includes(count)
        ? span(DAY_SECONDS / count, hass)
        : say("polls_a_day", { count });
      return new Option(text, String(count), false, count === chosen);
    });
  const select = element("select", {}, ...options);
  return { element: field(say("poll_interval"), select), value: () => Number(select.value) };
}

/**
 * The everyday settings. The rest are in the integration's own form.
 * @param {PageContext} page
 * @param {Pick<FeedInFull, "url" | "name" | "fetches_per_day">} feed
 */
function feedForm(page, feed) {
  const url = element("input", { value: feed.url, inputmode: "url", required: "", dir: "ltr" });
  const name = element("input", { value: feed.name, dir: "auto" });
  const rate = rateField(page, feed.fetches_per_day);
  return {
    content: [
      field(say("address"), url, say("address_help")),
      field(say("name"), name, say("name_help")),
      rate.element,
      element("a", { class: "link", href: INTEGRATION_PAGE }, say("all_settings")),
    ],
    values: () => ({ url: url.value, name: name.value, fetches_per_day: rate.value() }),
  };
}

/** @param {PageContext} page */
export function addFeed(page) {
  const { content, values } = feedForm(page, { url: "", name: "", fetches_per_day: USUAL_POLLS });
  const submit = () => call(page.hass, "add_feed", values());
  openDialog(page, { title: say("add_feed"), content, confirm: say("add"), submit });
}

/**
 * @param {PageContext} page
 * @param {FeedInFull} feed
 */
export function editFeed(page, feed) {
  const { content, values } = feedForm(page, feed);
  const { device_id } = feed;
  const device = element("a", { class: "link", href: `/config/devices/device/${device_id}` });
  device.append(say("device_page"));
  openDialog(page, {
    title: say("settings_of", { name: feed.name }),
    content: [...content, device],
    confirm: say("save_changes"),
    submit: () => {
      const before = new Map(Object.entries(feed));
      const changes = Object.entries(values()).filter(
        ([name, value]) => value !== before.get(name),
      );
      return call(page.hass, "update_feed", { device_id, ...Object.fromEntries(changes) });
    },
  });
}

/** @param {FeedInFull[]} feeds */
const idsOf = (feeds) => feeds.map((feed) => feed.device_id);

/**
 * @param {PageContext} page
 * @param {FeedInFull[]} feeds
 */
export function changeRate(page, feeds) {
  const rate = rateField(page, feeds[0]?.fetches_per_day ?? USUAL_POLLS);
  openDialog(page, {
    title: say("change_rate_of", { count: feeds.length }),
    content: [rate.element],
    confirm: say("save_changes"),
    submit: () =>
      call(page.hass, "update_feed", { device_id: idsOf(feeds), fetches_per_day: rate.value() }),
  });
}

/**
 * @param {PageContext} page
 * @param {FeedInFull[]} feeds
 */
export function deleteFeeds(page, feeds) {
  const names = feeds.map(({ name }) => element("li", {}, element("bdi", {}, name)));
  openDialog(page, {
    title: say("delete_feeds", { count: feeds.length }),
    content: [element("ul", { class: "names" }, ...names), element("p", {}, say("delete_warning"))],
    confirm: say("delete"),
    destructive: true,
    submit: () => call(page.hass, "remove_feed", { device_id: idsOf(feeds) }),
  });
}
