/** A search box that keeps its words in the address. */

import { icon } from "../shared/dom.js";
import { html, live } from "../vendor/lit.js";
import { amend, closeLayer, here, openLayer } from "./address.js";
import { MAX_SEARCH } from "./listing.js";

const PAUSE_MS = 250;

/** @type {number | undefined} */
let timer;
/** @type {string | undefined} What has been typed, and is not in the address yet. */
let typed;

/**
 * A search is one step for Back, however often its words change.
 * @param {string} search
 */
function searchFor(search) {
  if (!search) closeLayer("search", { search });
  else if (here().query.has("search")) amend({ search });
  else openLayer("search", { search });
}

/** @param {{ target: HTMLInputElement }} event */
function onInput({ target }) {
  const { pathname } = location;
  typed = target.value;
  clearTimeout(timer);
  timer = setTimeout(() => {
    typed = undefined;
    if (location.pathname === pathname) searchFor(target.value);
  }, PAUSE_MS);
}

/** @param {string} label */
export function searchBox(label) {
  return html`
    <label class="search">
      ${icon("magnify")}
      <input type="search" placeholder=${label} aria-label=${label} maxlength=${MAX_SEARCH}
        dir="auto" .value=${live(typed ?? here().query.get("search") ?? "")}
        @input=${onInput}>
    </label>`;
}
