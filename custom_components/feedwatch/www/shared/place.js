/** Keeping the user's place through a redraw: the focus, and the text that is being read. */

/**
 * Moving an element takes its focus away. If it has gone, the next headline or the heading gets it.
 * @param {ShadowRoot} root
 * @param {() => void} change
 */
export function keepFocus(root, change) {
  const focused = root.activeElement;
  const headlines = focused?.closest(".item") ? [...root.querySelectorAll(".headline")] : [];
  const own = headlines.findIndex((headline) => headline.parentNode?.contains(focused));
  change();
  if (!focused || root.activeElement) return;
  const neighbours = [...headlines.slice(own), ...headlines.slice(0, own).reverse()];
  const heir = [focused, ...neighbours, root.querySelector("h2")].find((part) => part?.isConnected);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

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
function isOnScreen(target) {
  const { top, bottom } = target.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * Scrolls so that an open item is where it was. Browsers do that only once a page has been
 * scrolled. The unseen `.room` is stretched if there is too little to scroll.
 * @param {ShadowRoot} root
 * @param {() => void} change
 */
export function keepScroll(root, change) {
  const open = [...root.querySelectorAll(".item.open")];
  const reading = open.filter(isOnScreen);
  const anchor = reading.find((item) => item.matches(":focus-within")) ?? reading[0];
  const top = anchor?.getBoundingClientRect().top ?? 0;
  const room = root.querySelector(".room");
  change();
  if (!root.querySelector(".item.open")) room?.removeAttribute("style");
  if (!anchor?.matches(".open") || !anchor.isConnected || !(room instanceof HTMLElement)) return;
  const drift = () => Math.round(anchor.getBoundingClientRect().top - top);
  const scrollBack = () => {
    for (const scroller of scrollers(anchor)) {
      scroller.scrollBy({ top: drift(), behavior: "instant" });
    }
  };
  if (drift() !== 0) scrollBack();
  if (drift() <= 0) return;
  room.style.height = `${innerHeight + drift() - room.getBoundingClientRect().top}px`;
  scrollBack();
}
