/** Keeping what is being read in its place. Browsers do that only once a page has been scrolled. */

/**
 * @param {Element} start
 * @returns {Generator<Element>} what can scroll it, from the inside out
 */
function* scrollers(start) {
  /** @type {Node | null} */
  let node = start;
  while (node) {
    if (node instanceof Element && /auto|scroll/.test(getComputedStyle(node).overflowY)) yield node;
    /** @type {Node | null} */
    const slot = node instanceof Element ? node.assignedSlot : null;
    node = slot ?? (node instanceof ShadowRoot ? node.host : node.parentNode);
  }
  yield document.documentElement;
}

/** @param {Element} target */
export function isOnScreen(target) {
  const { top, bottom } = target.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * Makes a change, and scrolls so that `anchor` is where it was.
 * @param {Element} anchor
 * @param {HTMLElement} room an unseen element that is stretched if there is too little to scroll
 * @param {() => void} change
 */
export function keepInPlace(anchor, room, change) {
  const { top } = anchor.getBoundingClientRect();
  const drift = () => Math.round(anchor.getBoundingClientRect().top - top);
  const scrollBack = () => {
    for (const scroller of scrollers(anchor)) {
      scroller.scrollBy({ top: drift(), behavior: "instant" });
    }
  };
  change();
  if (drift() !== 0) scrollBack();
  if (drift() <= 0) return;
  room.style.height = `${innerHeight + drift() - room.getBoundingClientRect().top}px`;
  scrollBack();
}
