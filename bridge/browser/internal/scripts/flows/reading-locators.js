// Making the locators of an element that a flow reads or checks. Its text is what changes from run to run, so none of
// them goes by that: "INV-003" would be found in the list of older invoices once the latest is INV-004.

import { takesText } from "../aria/states.js";
import { normalize } from "../dom/text.js";
import { deepCssPath, findsOnly, generateLocators, matchesOf, testIdOf } from "./generate-locators.js";
import { rowTextsBefore } from "./locate.js";
import { FIELDS } from "./locator-queries.js";

/** @typedef {import("./locator-queries.js").Locator} Locator */

/** A longer text is no label. */
const LABEL_LIMIT = 60;
/** How many of the texts before an element are tried as its label. */
const LABEL_ATTEMPTS = 4;

/**
 * The words and numbers of a text, in lower case and without leading zeros.
 * @param {string} text
 */
function wordsOf(text) {
  const words = text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return words.map((word) => word.replace(/^0+(?=\d)/, ""));
}

/**
 * Whether an id or a class is made from an element's text, as "invoice-3" is from "INV-003" and "is-paid" from "Paid".
 * @param {string} identifier
 * @param {string[]} content the text's words
 */
function echoes(identifier, content) {
  const words = wordsOf(identifier);
  const sharesNumber = words.some((word) => /\d/.test(word) && content.includes(word));
  return sharesNumber || (content.length > 0 && content.every((word) => words.includes(word)));
}

/**
 * A locator that goes by the label in front of the element, as "Latest" or the heading of its row.
 * @param {Element} element
 * @param {string[]} selectors the most general first
 */
function byLabel(element, selectors) {
  for (const value of selectors) {
    const locator = { by: "css", value };
    const texts = rowTextsBefore(element, matchesOf(locator, element));
    // A text with a number in it is likely to be a value too.
    const labels = texts.filter((text) => text.length < LABEL_LIMIT && /\p{L}{2}/u.test(text) && !/\d/.test(text));
    const candidates = labels.slice(-LABEL_ATTEMPTS).map((near) => ({ ...locator, near }));
    const found = candidates.findLast((candidate) => findsOnly(candidate, element));
    if (found) {
      return found;
    }
  }
  return undefined;
}

/**
 * The locators that find this element and no other, whatever text it has.
 * @param {Element} element
 * @returns {Locator[]}
 */
export function readingLocators(element) {
  if (element.matches(FIELDS) || takesText(element)) {
    return generateLocators(element); // a field's name is its label, not its value
  }
  const content = wordsOf(normalize(element.textContent));
  const isSteady = (/** @type {string} */ identifier) => identifier !== "" && !echoes(identifier, content);
  const tag = CSS.escape(element.localName);
  const className = [...element.classList].find(isSteady);
  const kind = className ? `${tag}.${CSS.escape(className)}` : tag;
  const id = element.getAttribute("id") ?? "";
  const testId = testIdOf(element);
  const named = [
    { by: "testId", value: isSteady(testId) ? testId : "" },
    { by: "css", value: isSteady(id) ? `#${CSS.escape(id)}` : "" },
  ].filter((locator) => findsOnly(locator, element));

  const column = `${kind}:nth-child(${[...(element.parentNode?.children ?? [])].indexOf(element) + 1})`;
  const labelled = byLabel(element, [kind, column]);
  if (labelled) {
    // The path is left out. With the label gone, it would lead to whatever value has moved into that place.
    return [...named, labelled];
  }
  const byKind = [{ by: "css", value: kind }].filter((locator) => findsOnly(locator, element));
  return named.length ? named : [...byKind, { by: "css", value: deepCssPath(element, isSteady) }];
}
