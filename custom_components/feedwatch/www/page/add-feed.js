/** The dialog that adds a feed: an address, then perhaps one of its page's feeds or lists. */

/** @import { Hass } from "../types.js" */

import { ask } from "../shared/actions.js";
import { paragraph } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { field, openDialog, STAY_OPEN } from "./dialog.js";
import { feedFields } from "./feed-dialogs.js";
import { openSettings } from "./feed-settings.js";

const TITLES_SHOWN = 3;

/**
 * @typedef {{ selector: string, titles: string[] }} PageList
 * @typedef {{ subentry_id?: string, feeds?: Record<string, string>, lists?: PageList[] }} Answer
 */

/** @type {(name: string, value: string, index: number, label: unknown) => object} */
const radio = (name, value, index, label) => html`
  <label class="option">
    <input type="radio" name=${name} value=${value} ?checked=${index === 0}>
    <span class="text">${label}</span>
  </label>`;

/** @param {Record<string, string>} feeds their titles, by address */
function feedChoice(feeds) {
  const options = Object.entries(feeds).map(([url, title], index) =>
    radio("link", url, index, [paragraph(title), html`<span class="note">${url}</span>`]),
  );
  return html`<fieldset><legend>${say("which_feed")}</legend>${options}</fieldset>`;
}

/** @param {PageList[]} lists */
function listChoice(lists) {
  const options = lists.map(({ selector, titles }, index) => {
    const first = titles.slice(0, TITLES_SHOWN).map((title) => paragraph(title));
    const size = html`<span class="note">${say("item_count", { count: titles.length })}</span>`;
    return radio("list_selector", selector, index, [first, size]);
  });
  return html`<fieldset><legend>${say("which_list")}</legend>${options}</fieldset>`;
}

/**
 * The lists that Feedwatch proposes for a page, or the one that a selector finds.
 * @type {(hass: Hass, settings: Record<string, string>, selector?: string) => Promise<Answer>}
 */
async function preview(hass, { name: _name, fetches_per_day: _rate, ...access }, selector) {
  /** @type {{ lists: { selector: string, items: { title: string }[] }[] }} */
  const found = await ask(hass, "preview_page", {
    ...access,
    list_selector: selector || undefined,
  });
  const lists = found.lists.map(({ selector, items }) => ({
    selector,
    titles: items.map(({ title }) => title),
  }));
  return { lists };
}

/** @param {Hass} hass */
export function addFeed(hass) {
  /** @type {Answer} What the server has found at the address. */
  let offer = {};
  const forgetOffer = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if (["url", "as_page", "selector"].includes(target.name)) offer = {};
    redraw();
  };
  const username = html`<input name="username" autocomplete="off" autocapitalize="none">`;
  const password = html`<input name="password" type="password" autocomplete="new-password">`;
  const selector = html`<input name="selector" dir="ltr" autocapitalize="none">`;
  const content = () => html`
    <div class="fields" @input=${forgetOffer}>
      ${feedFields(hass, { url: "", name: "", fetches_per_day: 0 })}
      ${keyed(offer, offer.feeds ? feedChoice(offer.feeds) : offer.lists && listChoice(offer.lists))}
      <details>
        <summary>${say("login")}</summary>
        ${field(say("username"), username)}${field(say("password"), password)}
      </details>
      <details>
        <summary>${say("web_page")}</summary>
        <label class="option"><input type="checkbox" name="as_page">${say("watch_page")}</label>
        ${field(say("selector"), selector, say("selector_help"))}
      </details>
      <label class="option"><input type="checkbox" name="then_settings">${say("then_settings")}</label>
    </div>`;
  openDialog({
    title: say("add_feed"),
    content,
    confirm: say("add"),
    submit: async ({ link, as_page, selector, then_settings, ...given }) => {
      const settings = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
      /** @type {Answer} */
      const answer = await ((selector || as_page) && !settings.list_selector
        ? preview(hass, settings, selector)
        : hass.callWS({ type: "feedwatch/add_feed", settings, link }));
      if (!answer.subentry_id) {
        offer = answer;
        return STAY_OPEN;
      }
      if (then_settings) openSettings(answer.subentry_id);
      return undefined;
    },
  });
}
