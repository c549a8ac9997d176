/**
 * After a lost connection the dashboard replaces its cards with new ones. This hands a card's rows
 * to its successor, so that what was open stays open.
 */

/** @import { Shown } from "./card.js" */

const KEPT_MS = 10_000;

/** @type {Map<Shown, string>} Each with what its card and the successor have in common. */
const left = new Map();

/** @type {(place: string, shown: Shown) => void} */
export function leave(place, shown) {
  left.set(shown, place);
  setTimeout(() => left.delete(shown), KEPT_MS);
}

/**
 * @param {string} place
 * @param {Shown} own what the card has already, which it keeps if it was only moved
 */
export function takeOver(place, own) {
  const [shown] = left.has(own) ? [own] : ([...left].find((entry) => entry[1] === place) ?? [own]);
  left.delete(shown);
  return shown;
}
