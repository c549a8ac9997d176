/** The card's words, in the user's language where there is a translation. */

import en from "./translations/en.js";

/** @typedef {keyof typeof en} Word */

/** @type {Record<string, Partial<typeof en> | undefined>} */
const TRANSLATIONS = { en };

/**
 * The language is the page's, since the picker and `setConfig` need words before there is a `hass`.
 * @param {Word} word
 * @param {Record<string, string | number>} [values] for the `{placeholders}`
 */
export function say(word, values = {}) {
  const language = document.documentElement.lang;
  const words = TRANSLATIONS[language] ?? TRANSLATIONS[language.replace(/-.*/, "")];
  const text = words?.[word] ?? en[word];
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
