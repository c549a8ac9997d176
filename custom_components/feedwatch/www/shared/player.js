/**
 * The one player. It lives in the document's body, since the frontend removes a card or a page when
 * the user goes elsewhere, and when the tab has been hidden for five minutes.
 */

/** @import { Hass, Item } from "../types.js" */

import { css, html, render } from "../vendor/lit.js";
import { say } from "../words.js";
import { whenReachable } from "./actions.js";
import { button, iconButton, paragraph, shownIf, webAddress } from "./dom.js";
import { redraw } from "./screen.js";
import { BASE } from "./styles.js";

const POSITIONS = "feedwatch-positions";
const KEPT_POSITIONS = 100;

const STYLES = css`${BASE}
  section {
    position: fixed; z-index: 5; inset-inline-end: 8px;
    bottom: calc(8px + var(--safe-area-inset-bottom, 0px));
    width: min(420px, 100vw - 16px); padding: 4px 4px 8px;
    border: 1px solid var(--divider-color); border-radius: var(--ha-card-border-radius, 12px);
    background: var(--card-background-color); color: var(--primary-text-color);
    box-shadow: 0 4px 16px rgb(0 0 0 / 24%);
  }
  header { display: flex; align-items: center; gap: 4px; padding-inline-start: 12px; }
  .text { gap: 0; }
  .text > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  audio { display: block; width: 100%; height: 36px; margin-top: 4px; padding-inline: 8px; }
  .problem { padding-inline: 12px; }
  /* Folded, it is a tab at the window's edge, clear of any bar along the bottom. */
  .folded { inset-inline-end: -12px; bottom: 25vh; width: auto; padding: 0; padding-inline-end: 12px; }
  .folded > :not(.round) { display: none; }
`;

/** @returns {Record<string, number>} where each unfinished episode was left, oldest first */
function positions() {
  return JSON.parse(localStorage.getItem(POSITIONS) ?? "{}");
}

/**
 * @param {Item} item
 * @param {number} seconds 0 forgets it
 */
function remember(item, seconds) {
  const all = Object.entries(positions()).filter(([id]) => id !== item.row_id);
  if (seconds > 0) all.push([item.row_id, seconds]);
  localStorage.setItem(POSITIONS, JSON.stringify(Object.fromEntries(all.slice(-KEPT_POSITIONS))));
}

class Player {
  // Audio has no referrer policy of its own. The frontend's page sends none to other sites.
  #audio = Object.assign(new Audio(), { controls: true });
  #host = document.createElement("div");
  #root = this.#host.attachShadow({ mode: "open" });
  /** @type {{ item: Item, hass: Hass, started?: boolean } | undefined} */
  #episode;
  #rememberedAt = 0;
  #folded = false;

  constructor() {
    for (const type of ["play", "pause", "error", "ended"]) {
      this.#audio.addEventListener(type, () => this.#render());
    }
    this.#audio.addEventListener("playing", () => this.#markPlayed());
    this.#audio.addEventListener("timeupdate", () => this.#rememberPosition());
  }

  /**
   * What the item's button does now.
   * @param {Item} item
   */
  nextStep(item) {
    if (this.#holds(item) && !this.#audio.paused && !this.#audio.error) return "pause";
    return positions()[item.row_id] ? "resume" : "play";
  }

  /**
   * @param {Item} item
   * @param {Hass} hass
   */
  toggle(item, hass) {
    if (!this.#holds(item) || this.#audio.error) {
      this.#episode = { item, hass };
      this.#folded = false;
      this.#load();
    } else if (this.#audio.paused) {
      this.#play();
    } else {
      this.#audio.pause();
    }
  }

  /** @param {Item} item */
  #holds(item) {
    return this.#episode?.item.row_id === item.row_id;
  }

  #load() {
    if (!this.#episode) return;
    const { item } = this.#episode;
    if (!this.#host.isConnected) document.body.append(this.#host);
    this.#audio.src = webAddress(item.audio) ?? "";
    this.#rememberedAt = positions()[item.row_id] ?? 0;
    this.#audio.currentTime = this.#rememberedAt;
    if ("mediaSession" in navigator) {
      const metadata = { title: item.title, artist: item.feed_name };
      navigator.mediaSession.metadata = new MediaMetadata(metadata);
    }
    this.#render();
    this.#play();
  }

  #play() {
    // A failure also comes as the element's error event, and a pause in between is none.
    this.#audio.play().catch(() => {});
  }

  #stop() {
    this.#episode = undefined;
    this.#audio.removeAttribute("src");
    this.#audio.load();
    this.#host.remove();
    this.#render();
  }

  #markPlayed() {
    if (!this.#episode || this.#episode.started) return;
    this.#episode.started = true;
    const { hass, item } = this.#episode;
    const { device_id, key } = item;
    whenReachable(hass, () => hass.callWS({ type: "feedwatch/mark_played", device_id, key }));
  }

  #rememberPosition() {
    const { currentTime, ended, readyState } = this.#audio;
    const seconds = ended ? 0 : Math.floor(currentTime);
    if (!this.#episode || readyState === 0 || seconds === this.#rememberedAt) return;
    this.#rememberedAt = seconds;
    remember(this.#episode.item, seconds);
  }

  /** @param {boolean} folded */
  #fold(folded) {
    this.#folded = folded;
    this.#render();
    this.#root.querySelector(folded ? "button" : "audio")?.focus();
  }

  #render() {
    redraw();
    if (!this.#episode) return;
    const { item, hass } = this.#episode;
    const failed = this.#audio.error !== null;
    this.#audio.hidden = failed;
    this.#host.style.colorScheme = hass.themes.darkMode ? "dark" : "light";
    const retry = button("action", say("try_again"), () => this.#load());
    const folded = this.#folded && !failed;
    const unfold = iconButton("headphones", say("unfold_player"), () => this.#fold(false));
    const player = html`
      <style>${STYLES}</style>
      <section class=${folded ? "folded" : ""} aria-label=${say("player")}>
        ${shownIf(folded, unfold)}
        <header>
          <div class="text">
            ${paragraph(item.title || say("untitled"))}
            <bdi class="note">${item.feed_name}</bdi>
          </div>
          ${shownIf(failed, retry)}
          ${iconButton("chevron-down", say("fold_player"), () => this.#fold(true))}
          ${iconButton("close", say("close_player"), () => this.#stop())}
        </header>
        ${this.#audio}
        <p class="note problem" role="status">${shownIf(failed, say("audio_failed"))}</p>
      </section>`;
    render(player, this.#root);
  }
}

// A dashboard resource loads these modules a second time, from another address.
window.feedwatchPlayer ??= new Player();
export const player = /** @type {Player} */ (window.feedwatchPlayer);
