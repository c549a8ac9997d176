/** Release 1.1 kept the positions in episodes in the browser. Each moves when its episode plays. */

/** @import { Item } from "../types.js" */

const STORED = "feedwatch-positions";

/** @returns {Record<string, number>} */
const stored = () => JSON.parse(localStorage.getItem(STORED) ?? "{}");

/** @param {Item} item */
const idOf = (item) => `${item.device_id} ${item.key}`;

/** @param {Item} item */
export const positionOf = (item) => item.position || (stored()[idOf(item)] ?? 0);

/** @param {Item} item one whose position the server now has */
export function forgetOldPosition(item) {
  const { [idOf(item)]: old, ...others } = stored();
  if (old) localStorage.setItem(STORED, JSON.stringify(others));
}
