/**
 * After a lost connection the dashboard replaces its cards with new ones. This hands a card's rows
 * to its successor, so that what was open stays open.
 */

/** @import { Shown } from "./card.js" */

const KEPT_MS = 10_000;

/** @type {Set<{ place: string, shown: Shown }>} */
const left = new Set();

/**
 * @param {string} place what a card and its successor have in common
 * @param {Shown} shown
 */
export function leave(place, shown) {
  const entry = { place, shown };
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
  return entry.shown;
}
