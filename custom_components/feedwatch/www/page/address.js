/** The page's addresses. All that chooses what a view shows is in them, for reload and Back. */

export const ROOT = "/feedwatch";

/** @typedef {"article" | "sources" | "search" | "dialog"} Layer What Back closes. */

/** @returns {{ place: string, id: string, query: URLSearchParams }} */
export function here() {
  const [, , place, id = ""] = location.pathname.split("/");
  return { place: place || "all", id, query: new URLSearchParams(location.search) };
}

/**
 * @param {string} place
 * @param {string} [id] of a feed, a topic or a label, which never needs escaping
 */
export function addressOf(place, id) {
  return id ? `${ROOT}/${place}/${id}` : `${ROOT}/${place}`;
}

/**
 * This address with other parameters.
 * @param {Record<string, string>} changes an empty value removes one
 */
export function hereWith(changes) {
  const { query } = here();
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.size > 0 ? `${location.pathname}?${query}` : location.pathname;
}

/** @param {boolean} replace */
function announce(replace) {
  window.dispatchEvent(new CustomEvent("location-changed", { detail: { replace } }));
}

/**
 * Changes parameters without a step for Back.
 * @param {Record<string, string>} changes
 */
export function amend(changes) {
  history.replaceState(history.state, "", hereWith(changes));
  announce(true);
}

/** @param {Layer} layer */
export const isOnTop = (layer) => history.state?.feedwatchLayer === layer;

/**
 * Makes a step for Back, unless the layer has one already.
 * @param {Layer} layer
 * @param {Record<string, string>} [changes]
 */
export function openLayer(layer, changes = {}) {
  if (!isOnTop(layer)) history.pushState({ feedwatchLayer: layer }, "");
  amend(changes);
}

// Going back takes a moment, in which a second tap would go back once more.
let isGoingBack = false;
window.addEventListener("popstate", () => {
  isGoingBack = false;
});

/**
 * @param {Layer} layer
 * @param {Record<string, string>} [changes] what closes it if it was opened by its address
 */
export function closeLayer(layer, changes = {}) {
  if (isGoingBack) return;
  isGoingBack = isOnTop(layer);
  if (isGoingBack) history.back();
  else amend(changes);
}

/**
 * Goes elsewhere in place of the open layer, so that Back does not open that again.
 * @param {string} address
 */
export function leaveLayerFor(address) {
  history.replaceState(null, "", address);
  announce(true);
}
