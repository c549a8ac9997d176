/** The page's addresses. All that chooses what a view lists is in them, for reload and Back. */

export const ROOT = "/feedwatch";

/** @returns {{ place: string, id: string, query: URLSearchParams }} */
export function here() {
  const [, , place, id = ""] = location.pathname.split("/");
  const query = new URLSearchParams(location.search);
  return { place: place || "all", id: decodeURIComponent(id), query };
}

/**
 * @param {string} place
 * @param {string} [id] of a feed or a label
 */
export function addressOf(place, id) {
  return id ? `${ROOT}/${place}/${encodeURIComponent(id)}` : `${ROOT}/${place}`;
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

/**
 * Changes parameters without a step for Back, as typing in a search box should.
 * @param {Record<string, string>} changes
 */
export function amend(changes) {
  history.replaceState(history.state, "", hereWith(changes));
  window.dispatchEvent(new CustomEvent("location-changed", { detail: { replace: true } }));
}
