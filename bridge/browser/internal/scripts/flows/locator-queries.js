// What each kind of locator matches, before visibility and purpose are considered.

import { labelsOf, nameOf } from "../aria/names.js";
import { controlAround, isControl, roleOf } from "../aria/roles.js";
import { normalize } from "../dom/text.js";
import { closest, contains, queryDeep } from "../dom/tree.js";
import { identify } from "../read/describe.js";
import { queryCSS, queryXPath } from "../read/find.js";
import { Visibility } from "../read/visibility.js";
import { formerIdentity, formerNameOf, formerRoleOf } from "./former-names.js";

/**
 * One way to find an element; see bridge/flow/locator.
 * @typedef {object} Locator
 * @property {string} by "role", "label", "testId", "text", "css" or "xpath"
 * @property {string} value
 * @property {string} [role] narrows a locator by role
 * @property {string} [tag] narrows a locator by text
 * @property {string} [near] a text in the element's row, which tells it from others like it
 */

export const TEST_ID_ATTRIBUTES = ["data-testid", "data-test", "data-test-id", "data-qa", "data-cy"];

export const FIELDS =
  'input:not([type="hidden"]), textarea, select, [contenteditable], [role="checkbox"], [role="radio"], [role="switch"]';

/** A locator does not say which release recorded it, so the present rules and the former ones both count. */
const NAMING_RULES = [
  { roleOf, nameOf, identify },
  { roleOf: formerRoleOf, nameOf: formerNameOf, identify: formerIdentity },
];

/** In a CSS locator, this leads from a shadow host into its root. */
export const SHADOW_COMBINATOR = " >>> ";

/**
 * The form in which texts are compared: in lower case, and without the colon or the star that may end a label.
 * @param {string | null | undefined} text
 */
export function comparable(text) {
  const normalized = normalize(text ?? "");
  return normalized.replace(/[\s:*]+$/, "").toLowerCase() || normalized;
}

/**
 * @param {Locator} locator
 * @param {boolean} loose whether a part of an element's text will do
 * @returns {Element[]}
 */
export function queryLocator(locator, loose) {
  const { by, value } = locator;
  if (!comparable(value)) {
    return []; // An empty variable would match everything that has no name.
  }
  switch (by) {
    case "role":
      return queryRole(locator);
    case "label":
      return queryLabel(value);
    case "testId":
      return queryTestId(value);
    case "text":
      return queryText(locator, loose);
    case "xpath":
      return queryXPath(value);
    default:
      return queryDeepPath(value);
  }
}

/**
 * Finds by accessible name. A locator without a role falls back on the text.
 * @param {Locator} locator
 */
function queryRole(locator) {
  const visibility = new Visibility();
  const matches = queryDeep("*").filter((element) => {
    return NAMING_RULES.some((rules) => hasRoleAndName(element, locator, rules, visibility));
  });
  return locator.role || matches.length ? matches : queryText({ by: "text", value: locator.value }, false);
}

/**
 * @param {Element} element
 * @param {Locator} locator
 * @param {(typeof NAMING_RULES)[number]} rules
 * @param {Visibility} visibility
 */
function hasRoleAndName(element, { value, role: wantedRole }, rules, visibility) {
  const role = rules.roleOf(element) || "generic";
  const isCandidate = wantedRole
    ? role === wantedRole
    : role !== "generic" || element.matches("[aria-label], [aria-labelledby], [title]");
  if (!isCandidate) {
    return false;
  }
  if (isControl(role)) {
    return comparable(rules.identify(element, visibility).name) === comparable(value);
  }
  const view = visibility.viewOf(element);
  return view !== null && comparable(rules.nameOf(visibility, view, role)) === comparable(value);
}

/**
 * The texts that label a field, the most telling first.
 * @param {Element} field
 */
export function labelTexts(field) {
  const texts = labelsOf(field).map((label) => {
    // The options of a select inside its label are no part of the label.
    return contains(label, field) ? label.textContent.replace(field.textContent, "") : label.textContent;
  });
  texts.push(field.getAttribute("aria-label") ?? "", field.getAttribute("placeholder") ?? "");
  return texts.map(normalize).filter(Boolean);
}

/** @param {string} label */
function queryLabel(label) {
  const wanted = comparable(label);
  return queryDeep(FIELDS).filter((field) => labelTexts(field).some((text) => comparable(text) === wanted));
}

/** @param {string} id */
function queryTestId(id) {
  const selector = TEST_ID_ATTRIBUTES.map((name) => `[${name}]`).join();
  return queryDeep(selector).filter((element) => TEST_ID_ATTRIBUTES.some((name) => element.getAttribute(name) === id));
}

/**
 * Whether the boundary between two texts lies inside a word. Scripts that are written without spaces have no case, so
 * for them it never does.
 * @param {string} left
 * @param {string} right
 */
function splitsWord(left, right) {
  return /^[\p{Cased}\p{N}]{2}$/u.test(left.slice(-1) + right.slice(0, 1));
}

/**
 * Whether a text includes a part as whole words: "pineapple" does not include "apple".
 * @param {string} text
 * @param {string} part
 */
function includesWords(text, part) {
  for (let start = text.indexOf(part); start >= 0; start = text.indexOf(part, start + 1)) {
    if (!splitsWord(text.slice(0, start), part) && !splitsWord(part, text.slice(start + part.length))) {
      return true;
    }
  }
  return false;
}

/** @param {Element} element */
function textOf(element) {
  const isInputButton = element.matches('input[type="submit"], input[type="button"]');
  return isInputButton ? (element.getAttribute("value") ?? "") : element.textContent;
}

/**
 * Finds the innermost elements that have a text. With a tag, each gives way to its ancestor of that tag.
 * @param {Locator} locator
 * @param {boolean} loose
 */
function queryText({ value, tag }, loose) {
  const wanted = comparable(value);
  // White space cannot explain a text that is longer than this, so no time is spent on normalising it.
  const longestEqual = 20 * value.length + 500;

  /** @param {Element} element */
  function hasText(element) {
    const text = textOf(element);
    return loose ? comparable(text).includes(wanted) : text.length < longestEqual && comparable(text) === wanted;
  }

  /** @param {Element} element */
  function hasWholeWords(element) {
    // textContent joins the children with no space between them, so each child is also tried alone.
    const texts = [textOf(element), ...[...element.childNodes].map((node) => node.textContent)];
    return texts.some((text) => includesWords(comparable(text), wanted));
  }

  const matches = new Set(queryDeep("*:not(script, style, head, title)").filter(hasText));
  const innermost = [...matches].filter((element) => ![...element.children].some((child) => matches.has(child)));
  const found = innermost.filter(hasWholeWords);
  if (!tag) {
    return found;
  }
  return found.flatMap((element) => {
    return closest(element, (ancestor) => ancestor.localName === tag.toLowerCase()) ?? controlAround(element) ?? [];
  });
}

/**
 * @param {string} selector
 * @returns {Element[]}
 */
function queryDeepPath(selector) {
  const [first, ...rest] = selector.split(SHADOW_COMBINATOR);
  let matches = queryEveryRoot(first);
  for (const part of rest) {
    const hosts = matches;
    matches = queryEveryRoot(part).filter((inner) => hosts.some((host) => host !== inner && contains(host, inner)));
  }
  return matches;
}

/** @param {string} selector */
function queryEveryRoot(selector) {
  // queryCSS fails in plain words if the selector is invalid, but it may leave the shadow roots out.
  return [...new Set([...queryCSS(selector), ...queryDeep(selector)])];
}
