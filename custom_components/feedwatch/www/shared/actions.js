/** Asking Home Assistant to do things, and telling the user how it went. */

/** @import { Failure, Hass, Troubled } from "../types.js" */

import { say } from "../words.js";

const CONNECTION_LOST = 3;
const RETRY_MS = 2000;
/** How long a toast with a button stays. */
const ACTION_MS = 10_000;

/** @type {(message: string, action?: { text: string, action(): void }) => void} */
export function toast(message, action) {
  const event = new CustomEvent("hass-notification", {
    detail: { message, action, duration: action && ACTION_MS },
  });
  document.querySelector("home-assistant")?.dispatchEvent(event);
}

/**
 * The socket gives a lost connection as a bare number, or wrapped for a call that was under way.
 * @param {unknown} error
 */
function isOffline(error) {
  const failure = /** @type {Failure} */ (error);
  return error === CONNECTION_LOST || failure.error?.code === CONNECTION_LOST;
}

/**
 * Why a call failed, in the user's language.
 * @param {unknown} error
 * @param {Hass} hass
 */
export async function explain(error, hass) {
  if (isOffline(error)) return say(error === CONNECTION_LOST ? "not_connected" : "no_answer");
  const failure = /** @type {Failure} */ (error);
  const { translation_domain: domain, translation_key: key, message = String(error) } = failure;
  if (!domain) return message;
  const localize = await hass.loadBackendTranslation("exceptions", domain);
  const path = `component.${domain}.exceptions.${key}.message`;
  return localize(path, failure.translation_placeholders) || message;
}

let problemsLanguage = "";

/**
 * A feed's or a delivery's problem. It is in English until the translations bring a new `hass`.
 * @param {Troubled} troubled
 * @param {Hass} hass
 */
export function problemOf({ problem, error }, hass) {
  if (!problem) return "";
  if (problemsLanguage !== hass.language) {
    problemsLanguage = hass.language;
    hass.loadBackendTranslation("exceptions", "feedwatch");
  }
  const path = `component.feedwatch.exceptions.${problem.reason}.message`;
  return hass.localize(path, problem.details) || (error ?? "");
}

/**
 * Runs one of Feedwatch's actions that has a response, and throws if it fails.
 * @template Response
 * @param {Hass} hass
 * @param {string} action
 * @param {object} data
 * @returns {Promise<Response>}
 */
export async function ask(hass, action, data) {
  const { response } = await hass.callService("feedwatch", action, data, undefined, false, true);
  return /** @type {Response} */ (response);
}

/** @type {(hass: Hass, action: string, data: object) => Promise<unknown>} With no response. */
export const call = (hass, action, data) =>
  hass.callService("feedwatch", action, data, undefined, false);

/**
 * Shows a failure as a toast.
 * @param {Hass} hass
 * @param {Promise<unknown>} work
 * @returns {Promise<boolean>} whether it worked
 */
export async function reported(hass, work) {
  try {
    await work;
    return true;
  } catch (error) {
    toast(await explain(error, hass));
    return false;
  }
}

/**
 * Runs an action, and shows a failure as a toast.
 * @param {Hass} hass
 * @param {string} action
 * @param {object} data
 */
export function run(hass, action, data) {
  return reported(hass, call(hass, action, data));
}

/**
 * @param {Hass} hass
 * @param {number} through the number of the newest item that there was when the user looked
 * @param {{ marks?: string, [field: string]: unknown }} choice which items, and whose marks
 * @param {() => void} [onChange] called when they are marked, and again if that is undone
 */
export async function markAllRead(hass, through, choice, onChange) {
  /** @type {Promise<number[]>} */
  const marked = hass.callWS({ type: "feedwatch/mark_all_read", through, ...choice });
  if (!(await reported(hass, marked))) return;
  const ids = await marked;
  const undo = async () => {
    const undone = hass.callWS({ type: "feedwatch/mark_unread", ids, marks: choice.marks });
    if (await reported(hass, undone)) onChange?.();
  };
  toast(say("marked_read", { count: ids.length }), { text: say("undo"), action: undo });
  onChange?.();
}

/**
 * After a restart, the connection is back before Feedwatch is.
 * @param {unknown} error
 */
function willPass(error) {
  const { code, translation_key: key } = /** @type {Failure} */ (error);
  return (
    isOffline(error) ||
    code === "unknown_command" ||
    key === "service_not_found" ||
    key === "not_loaded"
  );
}

/**
 * Sends until there is an answer.
 * @param {() => Promise<unknown>} send what does no harm if it is done twice
 */
export async function keepTrying(send) {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!willPass(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @type {Promise<unknown>} */
let waiting = Promise.resolve();

/**
 * Sends a mark as soon as Feedwatch can be reached, after the marks before it.
 * @param {Hass} hass
 * @param {() => Promise<unknown>} send
 * @returns {Promise<boolean>} whether it worked
 */
export function whenReachable(hass, send) {
  const sent = waiting.then(() => keepTrying(send));
  waiting = sent.catch(() => {});
  return reported(hass, sent);
}
