/**
 * The one player. It lives in the document's body, since the frontend removes a card or a page when
 * the user goes elsewhere, and when the tab has been hidden for five minutes.
 */

/** @import { Hass, Item } from "../types.js" */

import { say } from "../words.js";
import { whenReachable } from "./actions.js";
import { button, element, iconButton, setLabel, setProse, setText, webAddress } from "./dom.js";
import { BASE } from "./styles.js";

const POSITIONS = "feedwatch-positions";
const KEPT_POSITIONS = 100;

const STYLES = `${BASE}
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
`;

/** @param {Item} item */
export const idOf = (item) => `${item.device_id} ${item.key}`;

/** @returns {Record<string, number>} where each unfinished episode was left, oldest first */
function positions() {
  return JSON.parse(localStorage.getItem(POSITIONS) ?? "{}");
}

/**
 * @param {Item} item
 * @param {number} seconds 0 forgets it
 */
function remember(item, seconds) {
  const all = Object.entries(positions()).filter(([id]) => id !== idOf(item));
  if (seconds > 0) all.push([idOf(item), seconds]);
  localStorage.setItem(POSITIONS, JSON.stringify(Object.fromEntries(all.slice(-KEPT_POSITIONS))));
}

class Player {
  // Audio has no referrer policy of its own. The frontend's page sends none to other sites.
  #audio = element("audio", { controls: "" });
  #title = element("span");
  #feed = element("bdi", { class: "note" });
  #problem = element("p", { class: "note problem", role: "status" });
  #retry = button("action", () => this.#load());
  #close = iconButton("close", "", () => this.#stop());
  #box = element(
    "section",
    {},
    element(
      "header",
      {},
      element("div", { class: "text" }, this.#title, this.#feed),
      this.#retry,
      this.#close,
    ),
    this.#audio,
    this.#problem,
  );
  #host = element("div", { id: "feedwatch-player" });
  /** @type {{ item: Item, hass: Hass, started?: boolean } | undefined} */
  #episode;
  #rememberedAt = 0;
  /** @type {Set<WeakRef<{ render(): void }>>} */
  #watchers = new Set();

  constructor() {
    this.#host.attachShadow({ mode: "open" }).append(element("style", {}, STYLES), this.#box);
    for (const type of ["play", "pause", "error", "ended"]) {
      this.#audio.addEventListener(type, () => this.#render());
    }
    this.#audio.addEventListener("playing", () => this.#markPlayed());
    this.#audio.addEventListener("timeupdate", () => this.#rememberPosition());
  }

  /**
   * Has `watcher` render at each change, for as long as it exists.
   * @param {{ render(): void }} watcher
   */
  watch(watcher) {
    this.#watchers.add(new WeakRef(watcher));
  }

  /**
   * What the item's button does now.
   * @param {Item} item
   */
  nextStep(item) {
    if (this.#holds(item) && !this.#audio.paused && !this.#audio.error) return "pause";
    return positions()[idOf(item)] ? "resume" : "play";
  }

  /**
   * @param {Item} item
   * @param {Hass} hass
   */
  toggle(item, hass) {
    if (!this.#holds(item) || this.#audio.error) {
      this.#episode = { item, hass };
      this.#load();
    } else if (this.#audio.paused) {
      this.#play();
    } else {
      this.#audio.pause();
    }
  }

  /** @param {Item} item */
  #holds(item) {
    return this.#episode !== undefined && idOf(this.#episode.item) === idOf(item);
  }

  #load() {
    if (!this.#episode) return;
    const { item } = this.#episode;
    if (!this.#host.isConnected) document.body.append(this.#host);
    this.#audio.src = webAddress(item.audio) ?? "";
    this.#rememberedAt = positions()[idOf(item)] ?? 0;
    this.#audio.currentTime = this.#rememberedAt;
    if ("mediaSession" in navigator) {
      const metadata = { title: item.title, artist: item.feed_name };
      navigator.mediaSession.metadata = new MediaMetadata(metadata);
    }
    this.#play();
    this.#render();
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

  #render() {
    if (this.#episode) {
      const { item, hass } = this.#episode;
      const failed = this.#audio.error !== null;
      this.#box.setAttribute("aria-label", say("player"));
      this.#box.style.colorScheme = hass.themes.darkMode ? "dark" : "light";
      setProse(this.#title, item.title || say("untitled"));
      setText(this.#feed, item.feed_name);
      setText(this.#problem, failed ? say("audio_failed") : "");
      setText(this.#retry, say("try_again"));
      setLabel(this.#close, say("close_player"));
      this.#retry.hidden = !failed;
      this.#audio.hidden = failed;
    }
    for (const reference of this.#watchers) {
      const watcher = reference.deref();
      if (watcher) watcher.render();
      else this.#watchers.delete(reference);
    }
  }
}

// A dashboard resource loads these modules a second time, from another address.
window.feedwatchPlayer ??= new Player();
export const player = /** @type {Player} */ (window.feedwatchPlayer);
