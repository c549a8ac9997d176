/**
 * Scrolls a feed's refused form to its top, where the reason is. Home Assistant's dialog stays
 * where it was, and the server cannot move it.
 */

window.addEventListener("flow-update", (event) => {
  const [form] = event.composedPath();
  const { errors, handler } = /** @type {CustomEvent} */ (event).detail.step ?? {};
  // A subentry's handler is its config entry and its type.
  if (errors && handler?.[1] === "feed" && form instanceof Element) form.scrollIntoView();
});

export {};
