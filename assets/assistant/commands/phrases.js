// Finds the phrases of a vocabulary among a message's tokens.
/** @import { Token } from "./text.js" */
import { isSpelling } from "./text.js";

/** English words that are also Vietnamese ones without their accents: thẻ, ấn and mấy. They count as English. */
const ENGLISH = ["the", "an", "may"];

/** A set of phrases. Vietnamese may be typed without accents, and a Russian verb may have its polite ending. */
export class Phrases {
  /** @type {string[][]} the words of each phrase, the longest phrase first */
  #phrases;
  #onlyLowerCase = false;

  /** @param {...string} lists phrases with commas between them; "\\," is the comma itself */
  constructor(...lists) {
    const phrases = lists.flatMap((list) => list.split(/(?<!\\),/)).map((phrase) => phrase.replace("\\", "").trim());
    this.#phrases = phrases.map((phrase) => phrase.split(" ")).sort((one, other) => other.length - one.length);
  }

  /** Makes the phrases count only without a capital, with which they are rather a part of a name or a text. */
  inLowerCase() {
    this.#onlyLowerCase = true;
    return this;
  }

  /**
   * Returns how many tokens the longest phrase at a position has, or 0 if none is there.
   * @param {Token[]} tokens
   * @param {number} [start]
   */
  lengthAt(tokens, start = 0) {
    if (this.#onlyLowerCase && /^\p{Lu}\p{Ll}/u.test(tokens[start]?.text ?? "")) {
      return 0;
    }
    return this.#phrases.find((words) => words.every((word, index) => isWord(tokens[start + index], word)))?.length ?? 0;
  }

  /**
   * Whether the tokens are one phrase and no more.
   * @param {Token[]} tokens
   */
  is(tokens) {
    return tokens.length > 0 && this.lengthAt(tokens) === tokens.length;
  }

  /** @param {Token[]} tokens */
  isIn(tokens) {
    return tokens.some((_, index) => this.lengthAt(tokens, index) > 0);
  }

  /**
   * Returns the tokens without any phrase that they begin with.
   * @param {Token[]} tokens
   * @returns {Token[]}
   */
  trimStart(tokens) {
    const length = this.lengthAt(tokens);
    return length > 0 ? this.trimStart(tokens.slice(length)) : tokens;
  }

  /**
   * Returns the tokens without any phrase that they end with.
   * @param {Token[]} tokens
   * @returns {Token[]}
   */
  trimEnd(tokens) {
    const start = tokens.findIndex((_, index) => this.is(tokens.slice(index)));
    return start >= 0 ? this.trimEnd(tokens.slice(0, start)) : tokens;
  }

  /**
   * Returns the tokens without any of the phrases, wherever they are.
   * @param {Token[]} tokens
   * @returns {Token[]}
   */
  remove(tokens) {
    const rest = this.trimStart(tokens);
    return rest.length > 0 ? [rest[0], ...this.remove(rest.slice(1))] : [];
  }
}

/**
 * @param {Token | undefined} token
 * @param {string} word
 */
function isWord(token, word) {
  const key = token?.key ?? "";
  return key === word || key === `${word}те` || (!ENGLISH.includes(key) && isSpelling(key, word));
}
