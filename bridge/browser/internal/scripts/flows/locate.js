// Finding the elements that a flow's step means by a locator.

import { controlAround, isControl, roleOf } from "../aria/roles.js";
import { normalize } from "../dom/text.js";
import { contains, parentOf } from "../dom/tree.js";
import { isRendered, retarget } from "../read/find.js";
import { comparable, FIELDS, queryLocator } from "./locator-queries.js";

/** @typedef {import("./locator-queries.js").Locator} Locator */

export const ROWS = 'tr, li, article, [role="row"], [role="listitem"]';

/**
 * Returns the elements that a locator finds. If no element has exactly the text of a text locator, a part of an
 * element's text will do, and loose is set.
 * @param {Locator} locator
 * @param {string} purpose one of retarget's; or "inspect", which takes hidden elements if no match is rendered;
 *   or "all", which always takes them
 * @returns {{elements: Element[], loose: boolean}}
 */
export function locate(locator, purpose) {
  const elements = narrow(queryLocator(locator, false), locator, purpose);
  if (elements.length || locator.by !== "text") {
    return { elements, loose: false };
  }
  return { elements: narrow(queryLocator(locator, true), locator, purpose), loose: true };
}

/** @param {Element} element */
function hasControlRole(element) {
  return isControl(roleOf(element));
}

/**
 * Turns a locator's matches into the elements that suit a purpose.
 * @param {Element[]} matches
 * @param {Locator} locator
 * @param {string} purpose
 */
function narrow(matches, { by, near }, purpose) {
  const byWords = by === "text" || by === "role";
  let elements = [...new Set(matches.map((match) => targetFor(match, purpose, byWords)))];
  if (byWords && purpose === "fill") {
    elements = elements.filter((element) => element.matches(FIELDS) || hasControlRole(element));
  }
  elements = preferRendered(elements, purpose);
  // A button "Save" wins over a heading "Save".
  if (byWords && (purpose === "press" || purpose === "fill") && elements.some(hasControlRole)) {
    elements = elements.filter(hasControlRole);
  }
  if (!near) {
    return elements;
  }
  const wanted = comparable(near);
  return elements.filter((element) => rowTexts(element, elements).some((text) => comparable(text) === wanted));
}

/**
 * @param {Element} match
 * @param {string} purpose
 * @param {boolean} byWords whether it was found by its name or its text
 */
function targetFor(match, purpose, byWords) {
  if (purpose !== "press") {
    return retarget(match, purpose);
  }
  // An element that was found by its words is the one that is meant, even if a control lies at its centre.
  return controlAround(match) ?? (byWords ? match : retarget(match, purpose));
}

/**
 * @param {Element[]} elements
 * @param {string} purpose
 */
function preferRendered(elements, purpose) {
  if (purpose === "all") {
    return elements;
  }
  const rendered = elements.filter(isRendered);
  if (rendered.length) {
    return rendered;
  }
  if (purpose === "inspect" || purpose === "upload") {
    return elements;
  }
  return elements.filter((element) => element.matches('input[type="file"]'));
}

/**
 * An element's row: the nearest ancestor that is marked as one, or else the largest that holds none of its peers.
 * @param {Element} element
 * @param {Element[]} peers the other matches of the same locator; the list may include the element
 */
function rowOf(element, peers) {
  let row = element;
  while (!row.matches(ROWS)) {
    const parent = parentOf(row);
    if (!parent || peers.some((peer) => peer !== element && contains(parent, peer))) {
      break;
    }
    row = parent;
  }
  return row;
}

/**
 * The rendered texts in an element's row, without the element's own.
 * @param {Element} element
 * @param {Element[]} peers see rowOf
 */
export function rowTexts(element, peers) {
  return rowTextNodes(element, peers).map((node) => normalize(node.textContent ?? ""));
}

/**
 * Those of rowTexts that come before the element.
 * @param {Element} element
 * @param {Element[]} peers see rowOf
 */
export function rowTextsBefore(element, peers) {
  return rowTextNodes(element, peers)
    .filter((node) => element.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING)
    .map((node) => normalize(node.textContent ?? ""));
}

/**
 * @param {Element} element
 * @param {Element[]} peers
 */
function rowTextNodes(element, peers) {
  const nodes = [];
  const walker = document.createTreeWalker(rowOf(element, peers), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, textContent } = walker.currentNode;
    const isOthers = parentElement && !contains(element, parentElement);
    if (isOthers && normalize(textContent ?? "") && parentElement.checkVisibility()) {
      nodes.push(walker.currentNode);
    }
  }
  return nodes;
}
