// Making the locators by which a flow will find an element again.

import { isControl } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { closestMatch, rootOf } from "../dom/tree.js";
import { cssPath, identify } from "../read/describe.js";
import { isRendered } from "../read/find.js";
import { locate, ROWS, rowTexts } from "./locate.js";
import { FIELDS, labelTexts, SHADOW_COMBINATOR, TEST_ID_ATTRIBUTES } from "./locator-queries.js";

/** @typedef {import("./locator-queries.js").Locator} Locator */

/** A text of this length is content, which is likely to change, and not a label. */
const TEXT_LIMIT = 100;
/** How many of a row's texts are tried to tell it from other rows. */
const ROW_TEXT_ATTEMPTS = 8;

/**
 * A CSS path that leads through shadow roots.
 * @param {Element} element
 * @param {(id: string) => boolean} [isUsable] passes over some ids
 * @returns {string}
 */
export function deepCssPath(element, isUsable) {
  const root = rootOf(element);
  const path = cssPath(element, isUsable);
  return root instanceof ShadowRoot ? deepCssPath(root.host, isUsable) + SHADOW_COMBINATOR + path : path;
}

/**
 * The locators that find this element and no other. The one most likely to survive a redesign comes first.
 * @param {Element} element
 * @returns {Locator[]}
 */
export function generateLocators(element) {
  const { control, role, name, text } = identify(element);
  const isOwnControl = isControl(role) && control === element;
  const isField = element.matches(FIELDS) || takesText(element);
  const byText = { by: "text", value: text.length < TEXT_LIMIT ? text : "", tag: element.localName };
  const primary = isOwnControl ? { by: "role", value: name, role } : byText;
  const byPath = { by: "css", value: deepCssPath(element) };
  const alternatives = [
    { by: "label", value: isField ? (labelTexts(element)[0] ?? "") : "" },
    { by: "testId", value: testIdOf(element) },
    ...(isOwnControl && !isField ? [byText] : []),
    { by: "css", value: nameSelector(element) },
  ].filter((locator) => findsOnly(locator, element));

  // A control with no name, such as the checkbox in a list's row, is known by that row. Its path is then left out,
  // because it would lead to another row once the list has changed.
  if (isOwnControl && !name && !takesText(element) && closestMatch(element, ROWS)) {
    const byClass = { by: "css", role, value: classSelector(element) };
    const inRow = narrowToRow(byClass, element, matchesOf(byClass, element));
    return inRow ? [inRow, ...alternatives] : [...alternatives, byPath];
  }

  const peers = matchesOf(primary, element);
  if (!peers.includes(element)) {
    return [...alternatives, byPath];
  }
  const unique = peers.length === 1 ? primary : narrowToRow(primary, element, peers);
  // A name that is shared goes last. It still says what kind of element the other locators must find.
  return unique ? [unique, ...alternatives, byPath] : [...alternatives, byPath, primary];
}

/**
 * As generateLocators, for a field that the page has just given the focus to. If nothing but its place tells it from
 * others, the focus does, since a row's place changes with the list.
 * @param {Element} field
 * @returns {Locator[]}
 */
export function focusedFieldLocators(field) {
  const usual = generateLocators(field);
  const goesByPlace = usual[0].by === "css" && usual[0].value.includes(":nth-");
  return goesByPlace ? [{ by: "css", value: `${classSelector(field)}:focus` }] : usual;
}

/**
 * What a locator for an element finds now.
 * @param {Locator} locator
 * @param {Element} element
 */
export function matchesOf(locator, element) {
  if (!locator.value) {
    return [];
  }
  if (locator.by === "text") {
    return locate(locator, "press").elements;
  }
  return locate(locator, isRendered(element) ? "" : "all").elements;
}

/**
 * @param {Locator} locator
 * @param {Element} element
 */
export function findsOnly(locator, element) {
  const matches = matchesOf(locator, element);
  return matches.length === 1 && matches[0] === element;
}

/**
 * Adds a text from the element's row to a locator, so that it finds only that element.
 * @param {Locator} locator
 * @param {Element} element
 * @param {Element[]} peers what the locator finds without such a text
 * @returns {Locator | undefined}
 */
function narrowToRow(locator, element, peers) {
  if (!peers.includes(element)) {
    return undefined;
  }
  const texts = rowTexts(element, peers).filter((text) => text.length < TEXT_LIMIT);
  // Words are tried first, since a number or a price is more likely to change.
  const words = texts.filter((text) => /\p{L}{2}/u.test(text));
  const candidates = [...words, ...texts].slice(0, ROW_TEXT_ATTEMPTS).map((near) => ({ ...locator, near }));
  return candidates.find((candidate) => findsOnly(candidate, element));
}

/** @param {Element} element */
export function testIdOf(element) {
  return TEST_ID_ATTRIBUTES.map((attribute) => element.getAttribute(attribute)).find(Boolean) ?? "";
}

/**
 * A selector such as input[name="email"], or "" if the element has no such attribute.
 * @param {Element} element
 */
function nameSelector(element) {
  const name = element.getAttribute("name");
  return name ? `${CSS.escape(element.localName)}[name="${CSS.escape(name)}"]` : "";
}

/**
 * A selector of the element's tag and its first class, such as input.toggle.
 * @param {Element} element
 */
function classSelector(element) {
  return [element.localName, ...element.classList].slice(0, 2).map(CSS.escape).join(".");
}
