/** The words of the card and the page, in the user's language where there is a translation. */

import en from "./translations/en.js";

/** @typedef {keyof typeof en} Word */
/** @typedef {Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }} Plural */
/** @typedef {Record<Word, string | Plural>} Translation */

/** @type {Map<string, Partial<Translation>>} By language, without its region. */
const translations = new Map([["en", en]]);

/** The picker and `setConfig` need words before there is a `hass`, and get the document's. */
let language = "en";

const fileName = () => language.replace(/-.*/, "");

/** A language with no file gets no words of its own, and so the English ones. */
async function load() {
  const name = fileName();
  if (translations.has(name)) return;
  const file = await import(`./translations/${name}.js`).catch(() => ({ default: {} }));
  translations.set(name, file.default);
}

function followDocument() {
  language = document.documentElement.lang || language;
  return load();
}

new MutationObserver(followDocument).observe(document.documentElement, {
  attributeFilter: ["lang"],
});
await followDocument();

/**
 * Changes to the user's language, and tells whether its words are there.
 * @param {{ language: string }} hass
 * @param {() => void} onLoaded called when they are, if they are not yet
 */
export function speaksLanguageOf(hass, onLoaded) {
  language = hass.language;
  if (translations.has(fileName())) return true;
  load().then(onLoaded);
  return false;
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(language);
}

/**
 * @param {Word} word
 * @param {Record<string, string | number>} [values] for the `{placeholders}`. `count` also chooses
 *   among a word's plural forms.
 */
export function say(word, values = {}) {
  const translated = translations.get(fileName())?.[word];
  /** @type {string | Plural} */
  const forms = translated ?? en[word];
  const plural = () => new Intl.PluralRules(translated ? language : "en");
  const text =
    typeof forms === "string"
      ? forms
      : (forms[plural().select(Number(values.count))] ?? forms.other);
  return text.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? number(value) : value;
  });
}

/**
 * @template {{ name: string }} Named
 * @param {Named[]} all
 * @returns {Named[]} a copy, in the order of the user's alphabet
 */
export function byName(all) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [...all].sort((a, b) => compare(a.name, b.name));
}
