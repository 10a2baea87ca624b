// Cleaning up text that comes from the page.

/** Unicode tags, zero-width characters and direction controls. They take no room, and can carry a hidden message. */
const INVISIBLE_CHARACTERS = /[\u{e0000}-\u{e007f}\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Makes one trimmed line of a text, with single spaces and no invisible characters.
 * @param {string} text
 */
export function normalize(text) {
  return text.replace(INVISIBLE_CHARACTERS, "").replace(/\s+/g, " ").trim();
}

/**
 * Cuts a text to a length, and replaces any half of a surrogate pair, which CDP could not carry.
 * @param {string} text
 * @param {number} limit
 */
export function truncate(text, limit) {
  const short = text.length > limit ? `${text.slice(0, limit)}…` : text;
  return short.toWellFormed();
}
