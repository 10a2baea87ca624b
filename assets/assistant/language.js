// The page's own words, in the user's language. English is the source, and the key of each translation.

/** The languages that have a translation, by the first part of their tag. */
const TRANSLATIONS = new Map([["ru", "ru"], ["vi", "vi"], ["zh", "zh-Hans"]]);

let current = { tag: "en", texts: new Map() };

/**
 * Loads a language, or English if there is no translation, and returns the tag of the one in use.
 * @param {string} wanted such as "ru-RU"
 */
export async function useLanguage(wanted) {
  const tag = TRANSLATIONS.get(wanted.split("-")[0]) ?? "en";
  if (tag !== current.tag) {
    const texts = tag === "en" ? {} : await (await fetch(`/assistant/translations/${tag}.json`)).json();
    current = { tag, texts: new Map(Object.entries(texts)) };
  }
  return tag;
}

/**
 * Translates a text, and puts values in place of the names in braces.
 * @param {string} english
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function say(english, values = {}) {
  const text = current.texts.get(english) ?? english;
  return text.replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) => String(values[name]));
}
