// Cuts a message into tokens, and compares its words with the names of a page's controls.

/**
 * @typedef {object} Token A word as it was typed, or a phrase in quotes.
 * @property {string} text without its quotes
 * @property {string} key in lower case and without the punctuation around it; empty for a phrase in quotes
 * @property {string} source as it was typed, with the spaces before it
 * @property {boolean} quoted
 */

const QUOTED = String.raw`"([^"]*)"|“([^”]*)”|«([^»]*)»|‘([^’]*)’|'(.*?)'(?![\p{L}\p{N}])`;
/** A comma, a colon or a semicolon at the end of a word is a token of its own. */
const TOKEN = new RegExp(String.raw`\s*(?:(?:${QUOTED})[.!?]*|(\S+?(?=[,:;]?(?:\s|$))))`, "gsu");
const EDGE_PUNCTUATION = /^[.!?…(]+(?=.)|(?<=[^.!?…)])[.!?…)]+$/gu;

/** The signs that tell names apart, as in "+1" and "-1", or "C" and "C#". */
const TELLING_SIGN = /(?<=\p{L})[+#]+|(?<!\S)[-+](?=\d)/gu;

/** The endings of Russian nouns and adjectives. */
const RUSSIAN_ENDING = /(?<=\p{L}{2})(ени|ами|ями|ого|его|ому|ему|ыми|ими|и[еяюий]|и[ея][ймх]|[аяуюоеы][яюейм]|[аяыи]х|им|[ое]в|[аяоеуюыиьй])$/u;

/** How well some words name something. */
export const Fit = { NONE: 0, PART: 1, LOOSE: 2, EXACT: 3 };

/**
 * @param {string} message
 * @returns {Token[]}
 */
export function tokensOf(message) {
  return [...message.normalize("NFC").trim().matchAll(TOKEN)].map(([source, ...groups]) => {
    const word = groups.pop();
    if (word === undefined) {
      return { text: groups.join(""), key: "", source, quoted: true };
    }
    return { text: word, key: word.toLowerCase().replace(EDGE_PUNCTUATION, ""), source, quoted: false };
  });
}

/**
 * Returns some tokens as they were typed. A lone phrase loses its quotes.
 * @param {Token[]} tokens
 */
export function textOf(tokens) {
  return tokens.length === 1 ? tokens[0].text : tokens.map(({ source }) => source).join("").trim();
}

/**
 * Drops case and accents.
 * @param {string} text
 */
export function folded(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
}

/**
 * Returns a text's words in lower case, without any punctuation.
 * @param {string} text
 * @returns {string[]}
 */
export function wordsOf(text) {
  return text.normalize("NFC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/**
 * Whether a word is another, or that one typed without accents. Vietnamese puts a tone mark on either of two vowels.
 * @param {string} typed
 * @param {string} word
 */
export function isSpelling(typed, word) {
  const marksOf = (/** @type {string} */ text) => [...text.normalize("NFD").replace(/[^\p{M}đ]/gu, "")].sort().join("");
  return typed === word || (folded(typed) === folded(word) && ["", marksOf(word)].includes(marksOf(typed)));
}

/**
 * Whether a word is a spelling of another, or another case of it in Russian.
 * @param {string} typed
 * @param {string} word
 */
export function isForm(typed, word) {
  const stemOf = (/** @type {string} */ text) => text.replaceAll("ё", "е").replace(RUSSIAN_ENDING, "");
  return isSpelling(typed, word) || stemOf(typed) === stemOf(word);
}

/**
 * Tells how well a text names something. A part is some of the name's whole words, in their order.
 * @param {string} typed
 * @param {string} name
 */
export function fitOf(typed, name) {
  const typedWords = wordsOf(typed);
  const nameWords = wordsOf(name);
  if (typedWords.length === 0) {
    return typed !== "" && typed === name ? Fit.EXACT : Fit.NONE;
  }
  const signsAgree = String(typed.match(TELLING_SIGN)) === String(name.match(TELLING_SIGN));
  if (signsAgree && typedWords.join(" ") === nameWords.join(" ")) {
    return Fit.EXACT;
  }
  let matched = 0;
  for (const word of nameWords) {
    if (matched < typedWords.length && isForm(typedWords[matched], word)) {
      matched++;
    }
  }
  if (matched < typedWords.length) {
    return Fit.NONE;
  }
  return signsAgree && matched === nameWords.length ? Fit.LOOSE : Fit.PART;
}

/**
 * Counts the words of a text that a request has too. Short words say little, and are left out.
 * @param {string} text
 * @param {string[]} requestWords
 */
export function sharedWords(text, requestWords) {
  const start = (/** @type {string} */ word) => folded(word).slice(0, 5);
  const wanted = new Set(requestWords.filter((word) => word.length > 2).map(start));
  return new Set(wordsOf(text).map(start).filter((word) => wanted.has(word))).size;
}
