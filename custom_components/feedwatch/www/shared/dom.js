/** The small parts that every view is made of. */

/** @import { Hass } from "../types.js" */

import { html, repeat } from "../vendor/lit.js";

/** @typedef {(event: Event & { currentTarget: HTMLElement }) => unknown} Handler */

/** @param {string} name of a Material Design icon */
export function icon(name) {
  return html`<ha-icon icon="mdi:${name}" aria-hidden="true"></ha-icon>`;
}

/** @type {(kind: string, label: unknown, onClick: Handler, iconName?: string) => object} */
export const button = (kind, label, onClick, iconName) => html`
  <button type="button" class=${kind} @click=${onClick}>
    ${iconName && icon(iconName)}${label}
  </button>`;

/**
 * A button that shows only an icon. One that is `off` can keep the focus.
 * @param {string} iconName
 * @param {string} label
 * @param {Handler} onClick
 */
export const iconButton = (iconName, label, onClick, { busy = false, off = false } = {}) => html`
  <button type="button" class="round" aria-label=${label} title=${label} aria-busy=${busy}
    aria-disabled=${off} @click=${onClick}>${icon(iconName)}</button>`;

/**
 * A link to another site, which learns nothing of this one.
 * @type {(kind: string, address: string, content: unknown) => object}
 */
export const outsideLink = (kind, address, content) =>
  html`<a class=${kind} href=${address} target="_blank" rel="noopener noreferrer">${content}</a>`;

/**
 * A list in which each row keeps its elements when it moves.
 * @type {<Row extends { row_id: string }>(rows: Row[], draw: (row: Row) => unknown) => object}
 */
export const each = (rows, draw) => repeat(rows, (row) => row.row_id, draw);

/** @type {(condition: unknown, content: unknown) => unknown} */
export const shownIf = (condition, content) => (condition ? content : undefined);

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/**
 * The direction of most of a text's words. `dir="auto"` goes by the first letter alone.
 * @param {string} text
 */
export function directionOf(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const lead = 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length - words.length;
  if (lead === 0) return "auto";
  return lead > 0 ? "rtl" : "ltr";
}

/**
 * A stranger's text, in its own direction.
 * @param {string} text
 */
export function paragraph(text, kind = "") {
  return html`<p class=${kind} dir=${directionOf(text)}>${text}</p>`;
}

/**
 * @param {string | null} address from a feed
 * @returns {string | null} the address if it is absolute and http or https
 */
export function webAddress(address) {
  return address && /^https?:\/\//i.test(address) && URL.canParse(address) ? address : null;
}

/** @param {string} address */
const hostOf = (address) => new URL(address).host.replace(/\.(?=:|$)/, "");

/**
 * A web address that is not Home Assistant's own, where a mere request can run a webhook.
 * Only the browser knows for sure by which name it has come.
 * @param {string | null} address from a feed
 * @param {Hass} hass
 */
export function foreignAddress(address, { config }) {
  const web = webAddress(address);
  const own = [location.href, config.internal_url, config.external_url].map(webAddress);
  return web && !own.some((home) => home && hostOf(home) === hostOf(web)) ? web : null;
}
