/** The dialog that adds a feed: an address, then perhaps a choice of feeds, lists or alerts. */

/** @import { Hass } from "../types.js" */
/** @import { Alerts } from "./alert-questions.js" */

import { ask } from "../shared/actions.js";
import { paragraph } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { AlertQuestions } from "./alert-questions.js";
import { field, openDialog, STAY_OPEN } from "./dialog.js";
import { feedFields } from "./feed-dialogs.js";
import { openSettings } from "./feed-settings.js";

const TITLES_SHOWN = 3;

/**
 * @typedef {{ selector: string, titles: string[] }} PageList
 * @typedef {{ feeds?: Record<string, string>, lists?: PageList[] }} Offer
 * @typedef {Offer & { alerts?: Alerts, subentry_id?: string }} Answer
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
  return html`<fieldset class="offer"><legend>${say("which_feed")}</legend>${options}</fieldset>`;
}

/** @param {PageList[]} lists */
function listChoice(lists) {
  const options = lists.map(({ selector, titles }, index) => {
    const first = titles.slice(0, TITLES_SHOWN).map((title) => paragraph(title));
    const size = html`<span class="note">${say("item_count", { count: titles.length })}</span>`;
    return radio("list_selector", selector, index, [first, size]);
  });
  return html`<fieldset class="offer"><legend>${say("which_list")}</legend>${options}</fieldset>`;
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

/** @type {(hass: Hass, values: Record<string, string>, asked?: AlertQuestions) => Promise<Answer>} */
function tryAdding(hass, { link, as_page, selector, ...given }, asked) {
  const settings = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
  if ((selector || as_page) && !settings.list_selector) return preview(hass, settings, selector);
  const { answers, counted } = asked ?? {};
  return hass.callWS({ type: "feedwatch/add_feed", settings, link, answers, counted });
}

/** @param {Hass} hass */
export function addFeed(hass) {
  /** @type {Offer} What the server has found at the address. */
  let offer = {};
  /** @type {AlertQuestions | undefined} */
  let questions;
  const forgetOffer = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if (["url", "as_page", "selector"].includes(target.name)) offer = {};
    if (["url", "as_page", "selector", "link"].includes(target.name)) questions = undefined;
    redraw();
  };
  const username = html`<input name="username" autocomplete="off" autocapitalize="none">`;
  const password = html`<input name="password" type="password" autocomplete="new-password">`;
  const selector = html`<input name="selector" dir="ltr" autocapitalize="none">`;
  const found = () => [
    keyed(offer, offer.feeds ? feedChoice(offer.feeds) : offer.lists && listChoice(offer.lists)),
    keyed(questions, questions?.render()),
  ];
  const content = () => html`
    <div class="fields" @input=${forgetOffer}>
      ${feedFields(hass, { url: "", name: "", fetches_per_day: 0 }, found())}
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
    confirm: () => say(questions?.counted === false ? "count_alerts" : "add"),
    submit: async ({ then_settings, ...values }) => {
      const { subentry_id, alerts, ...choices } = await tryAdding(hass, values, questions);
      if (subentry_id && then_settings) openSettings(subentry_id);
      if (subentry_id) return undefined;
      if (alerts) questions = questions?.recounted(alerts) ?? new AlertQuestions(alerts);
      else offer = choices;
      return STAY_OPEN;
    },
  });
}
