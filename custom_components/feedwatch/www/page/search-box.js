/** A search box that keeps its words in the address. */

import { icon } from "../shared/dom.js";
import { html, live } from "../vendor/lit.js";
import { amend, here } from "./address.js";

const PAUSE_MS = 250;

/** @type {number | undefined} */
let timer;
/** @type {string | undefined} What has been typed, and is not in the address yet. */
let typed;

/** @param {{ target: HTMLInputElement }} event */
function onInput({ target }) {
  const { pathname } = location;
  typed = target.value;
  clearTimeout(timer);
  timer = setTimeout(() => {
    typed = undefined;
    if (location.pathname === pathname) amend({ search: target.value, after: "" });
  }, PAUSE_MS);
}

/** @param {string} label */
export function searchBox(label) {
  return html`
    <label class="search">
      ${icon("magnify")}
      <input type="search" placeholder=${label} aria-label=${label} maxlength="200" dir="auto"
        .value=${live(typed ?? here().query.get("search") ?? "")} @input=${onInput}>
    </label>`;
}
