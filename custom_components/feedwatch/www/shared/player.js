/**
 * The one player. It lives in the document's body, since the frontend removes a card or a page when
 * the user goes elsewhere, and when the tab has been hidden for five minutes.
 */

/** @import { Context, Item } from "../types.js" */

import { css, html, render } from "../vendor/lit.js";
import { say } from "../words.js";
import { whenReachable } from "./actions.js";
import { button, iconButton, paragraph, shownIf, webAddress } from "./dom.js";
import { forgetOldPosition, positionOf } from "./old-positions.js";
import { redraw } from "./screen.js";
import { BASE } from "./styles.js";

/** While it plays, the position is saved after so many seconds. Each time is a write to the disk. */
const SAVE_SECONDS = 30;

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

class Player {
  // Audio has no referrer policy of its own. The frontend's page sends none to other sites.
  #audio = Object.assign(new Audio(), { controls: true });
  #host = document.createElement("div");
  #root = this.#host.attachShadow({ mode: "open" });
  /** @type {{ item: Item, context: Context } | undefined} */
  #episode;
  /** @type {number[]} Where the episode started here, and each position that was saved since. */
  #positions = [];
  #folded = false;

  constructor() {
    for (const type of ["play", "pause", "error", "ended"]) {
      this.#audio.addEventListener(type, () => this.#render());
    }
    this.#audio.addEventListener("timeupdate", () => this.#savePosition(SAVE_SECONDS));
    this.#audio.addEventListener("pause", () => this.#savePosition());
    window.addEventListener("pagehide", () => this.#savePosition());
  }

  /**
   * What the item's button does now.
   * @param {Item} item
   */
  nextStep(item) {
    if (this.#holds(item) && !this.#audio.paused && !this.#audio.error) return "pause";
    return positionOf(item) ? "resume" : "play";
  }

  /**
   * @param {Item} item
   * @param {Context} context
   */
  toggle(item, context) {
    const isHeld = this.#holds(item) && !this.#audio.error;
    const hasMovedElsewhere = item.position > 0 && !this.#positions.includes(item.position);
    if (isHeld && !this.#audio.paused) {
      this.#audio.pause();
    } else if (isHeld && !hasMovedElsewhere) {
      this.#play();
    } else {
      this.#savePosition();
      this.#episode = { item, context };
      this.#positions = [positionOf(item)];
      this.#folded = false;
      this.#load();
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
    this.#audio.currentTime = this.#positions.at(-1) ?? 0;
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
    this.#savePosition();
    this.#episode = undefined;
    this.#audio.removeAttribute("src");
    this.#audio.load();
    this.#host.remove();
    this.#render();
  }

  /** The server marks an episode as played when it hears of a position near the end. */
  #savePosition(leastChange = 1) {
    const { currentTime, duration, readyState } = this.#audio;
    const position = Math.ceil(currentTime);
    const change = Math.abs(position - (this.#positions.at(-1) ?? 0));
    if (!this.#episode || readyState === 0 || change < leastChange) return;
    this.#positions.push(position);
    const { item, context } = this.#episode;
    const { device_id, key } = item;
    forgetOldPosition(item);
    // A stream's endless duration is sent as null.
    const heard = { device_id, key, position, duration, marks: context.options.marks };
    const send = () => context.hass.callWS({ type: "feedwatch/set_position", ...heard });
    whenReachable(context.hass, send);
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
    const { item, context } = this.#episode;
    const failed = this.#audio.error !== null;
    this.#audio.hidden = failed;
    this.#host.style.colorScheme = context.hass.themes.darkMode ? "dark" : "light";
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
