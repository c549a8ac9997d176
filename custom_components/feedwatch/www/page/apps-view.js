/** Apps: the user's passwords for reader apps. */

/** @import { AppPassword, Hass } from "../types.js" */
/** @import { Shell } from "./shell.js" */

import { explain, toast } from "../shared/actions.js";
import { button, iconButton, paragraph, shownIf } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { ago } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { field, openDialog } from "./dialog.js";

const COMMANDS = "feedwatch/app_passwords";
const API = "/api/feedwatch/reader";
/** An app's use sends no message, so the list is asked for again when it is so old. */
const FRESH_MS = 5000;

/** @type {{ passwords?: AppPassword[], problem?: string }} */
let known = {};
let askedAt = 0;

/** @param {Hass} hass */
async function load(hass) {
  askedAt = Date.now();
  try {
    known = await hass.callWS({ type: `${COMMANDS}/list` });
  } catch (error) {
    known = { ...known, problem: await explain(error, hass) };
  }
  redraw();
}

/** @type {(label: string, value: string) => object} */
function copyField(label, value) {
  /** @type {import("../shared/dom.js").Handler} */
  const copy = ({ currentTarget }) => {
    currentTarget.parentElement?.querySelector("textarea")?.select();
    // `navigator.clipboard` needs HTTPS, which many homes do not have.
    if (document.execCommand("copy")) toast(say("copied"));
  };
  return html`
    <div class="copyable">
      ${field(label, html`<textarea readonly rows="2" dir="ltr" .value=${value}></textarea>`)}
      ${iconButton("content-copy", say("copy"), copy)}
    </div>`;
}

/** @type {(hass: Hass, login: { username: string, password: string }) => void} */
function showLogin({ config }, { username, password }) {
  // An app also syncs away from home.
  const { href } = new URL(API, config.external_url ?? location.origin);
  openDialog({
    title: say("app_login"),
    content: html`
      <p>${say("app_login_help")}</p>
      ${copyField(say("address"), href)}
      ${copyField(say("username"), username)}
      ${copyField(say("password"), password)}`,
  });
}

/** @param {Hass} hass */
function create(hass) {
  const name = html`<input name="name" required maxlength="100" dir="auto">`;
  openDialog({
    title: say("new_app_password"),
    content: field(say("name"), name, say("app_name_help")),
    confirm: say("add"),
    submit: async (values) => {
      showLogin(hass, await hass.callWS({ type: `${COMMANDS}/create`, ...values }));
      await load(hass);
    },
  });
}

/** @type {(hass: Hass, password: AppPassword) => void} */
function remove(hass, { password_id, name }) {
  openDialog({
    title: say("delete_app_password", { name }),
    content: html`<p>${say("delete_app_password_warning")}</p>`,
    confirm: say("delete"),
    destructive: true,
    submit: async () => {
      await hass.callWS({ type: `${COMMANDS}/delete`, password_id });
      await load(hass);
    },
  });
}

/** @type {(hass: Hass, password: AppPassword) => object} */
function passwordRow(hass, password) {
  const { name, created_at, last_used_at: used } = password;
  return html`
    <li class="password">
      <div class="text">
        ${paragraph(name, "title")}
        <p class="note facts">
          <span>${say("created", { time: ago(created_at, hass) })}</span>
          <span>${say("last_used", { time: used ? ago(used, hass) : say("never") })}</span>
        </p>
      </div>
      ${button("action", say("delete"), () => remove(hass, password), "delete-outline")}
    </li>`;
}

/** @param {Shell} page */
export function appsView({ hass }) {
  if (Date.now() - askedAt > FRESH_MS) load(hass);
  const { passwords, problem } = known;
  const none = problem ?? say(passwords ? "no_app_passwords" : "loading");
  return html`
    <div class="scroller apps">
      <div class="column">
        <div class="bar">
          <h2 tabindex="-1">${say("tab_apps")}</h2>
          ${button("filled", say("new_app_password"), () => create(hass), "plus")}
        </div>
        <p class="intro">${say("apps_help")}</p>
        <div class="sheet">
          <ul>${passwords?.map((password) => passwordRow(hass, password))}</ul>
          ${shownIf(problem || !passwords?.length, html`<p class="empty">${none}</p>`)}
        </div>
      </div>
    </div>`;
}
