/**
 * After a lost connection the dashboard replaces its cards with new ones. This hands a card's rows
 * to its successor, so that what was open stays open and what was playing plays on.
 */

/** @import { Shown } from "./card.js" */

const KEPT_MS = 10_000;

/** @type {Set<{ place: string, shown: Shown, playing: HTMLAudioElement[] }>} */
const left = new Set();

/**
 * Call it as the card is removed, while its audio still counts as playing.
 * @param {string} place what a card and its successor have in common
 * @param {Shown} shown
 */
export function leave(place, shown) {
  const playing = [...shown.view.element.querySelectorAll("audio")].filter((one) => !one.paused);
  const entry = { place, shown, playing };
  left.add(entry);
  setTimeout(() => left.delete(entry), KEPT_MS);
}

/**
 * @param {string} place
 * @param {Shown | undefined} own what the card has already, if it was only moved
 * @returns {Shown | undefined} what the card is to put into the page at once
 */
export function takeOver(place, own) {
  const entry = [...left].find((one) => (own ? one.shown === own : one.place === place));
  if (!entry) return own;
  left.delete(entry);
  // A browser that refuses leaves the player paused where it was.
  for (const audio of entry.playing) audio.play().catch(() => {});
  return entry.shown;
}
