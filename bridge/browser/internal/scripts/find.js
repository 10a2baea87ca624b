// Finding the element that a call names.

import { elementAt, elementOf, Failure, focusedElement, holds, queryDeep } from "./nodes.js";
import { controlAround, isControl, roleOf, takesText } from "./roles.js";

/**
 * @typedef {object} Query
 * @property {number} [id]
 * @property {string} [selector]
 * @property {boolean} [xpath]
 * @property {{x: number, y: number}} [point]
 * @property {string} [purpose] "press", "fill" or "upload": narrows a wrapper down to what is really worked
 */

/** @param {Element} element */
export function drawn(element) {
  const labels = element instanceof HTMLInputElement ? (element.labels ?? []) : [];
  return [element, ...labels].some((e) => e.checkVisibility({ visibilityProperty: true }));
}

/**
 * @param {string} selector
 * @param {boolean} [xpath]
 * @returns {Element[]}
 */
export function matches(selector, xpath) {
  const evaluate = (/** @type {Document} */ where) => where.evaluate(selector, where, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  // This failure reaches the agent before any approval, so it must not depend on the page.
  try {
    if (xpath) evaluate(new Document());
    else new Document().querySelector(selector);
  } catch {
    const kind = xpath ? "an XPath that selects elements" : "a CSS selector";
    throw new Failure("bad_argument", `the selector is not ${kind}.`, "mendSelector");
  }
  if (!xpath) {
    const plain = [...document.querySelectorAll(selector)];
    return plain.some(drawn) ? plain : queryDeep(selector);
  }
  try {
    const found = evaluate(document);
    const nodes = Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i));
    return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
  } catch {
    return [];
  }
}

/**
 * Returns the element, and how many matched. With nothing named, it is the one that has the focus.
 * @param {Query} query
 * @returns {{element: Element | null, count: number}}
 */
export function find({ id, selector, xpath, point, purpose }) {
  if (point) return { element: elementAt(point.x, point.y), count: 1 };
  if (!id && !selector) return { element: focusedElement(), count: 1 };
  const all = id ? [elementOf(id)] : matches(selector ?? "", xpath);
  const shown = all.filter(drawn);
  const element = shown[0] ?? all[0];
  return { element: element ? narrowed(element, purpose) : null, count: shown.length };
}

/**
 * @param {Element} element
 * @param {string} [purpose]
 * @returns {Element}
 */
export function narrowed(element, purpose) {
  if (purpose === "press") return isControl(roleOf(element)) ? element : (controlInMiddle(element) ?? element);
  if (purpose !== "fill" && purpose !== "upload") return element;
  const wanted = purpose === "upload" ? 'input[type="file"]' : 'input:not([type="hidden"]), textarea, select, [contenteditable]';
  if (element.matches(wanted) || takesText(element)) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const inner = queryDeep(wanted).filter((field) => holds(element, field));
  return inner.length === 1 ? inner[0] : (controlAround(element) ?? element);
}

/**
 * A click on a wrapper would land on this, so it is what the user must be shown.
 * @param {Element} wrapper
 */
function controlInMiddle(wrapper) {
  const outer = wrapper.getBoundingClientRect();
  const x = outer.left + outer.width / 2;
  const y = outer.top + outer.height / 2;
  return [...wrapper.querySelectorAll("a, button, input, select, textarea, summary, [role]")].findLast((inner) => {
    const box = inner.getBoundingClientRect();
    return isControl(roleOf(inner)) && x >= box.left && x < box.right && y >= box.top && y < box.bottom && drawn(inner);
  });
}
