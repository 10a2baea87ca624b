// Finding the element that a call names.

import { controlAround, controlOfLabel, isControl, roleOf } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { Failure } from "../dom/failure.js";
import { centreOf } from "../dom/geometry.js";
import { elementOf } from "../dom/ids.js";
import { labelElementsOf } from "../dom/labels.js";
import { contains, descendantsOf, elementAt, focusedElement, queryDeep } from "../dom/tree.js";
import { editorFor, libraryDropdownOf } from "../dom/widgets.js";
import { describeCandidates, matchSpelling } from "./spelling.js";

/** A control that fills this share of another one is all that a click on that one can hit. */
const FILLING_SHARE = 0.8;

/**
 * @typedef {object} Query
 * @property {number} [id]
 * @property {string} [selector]
 * @property {boolean} [xpath] whether the selector is an XPath
 * @property {import("./spelling.js").Spelling} [spelling]
 * @property {import("../dom/geometry.js").Point} [point]
 * @property {string} [purpose] see retarget
 */

/**
 * Returns the element, and how many rendered elements matched. A query that names nothing finds the focused element.
 * @param {Query} query
 * @returns {{element: Element | null, count: number, looseness?: number, candidates?: object[]}}
 */
export function findElement({ id, selector, xpath, spelling, point, purpose }) {
  if (spelling) {
    const { matches, looseness } = matchSpelling(spelling);
    const element = matches.length ? retarget(matches[0].element, purpose) : null;
    return { element, count: matches.length, looseness, candidates: describeCandidates(matches) };
  }
  if (point) {
    return { element: elementAt(point.x, point.y), count: 1 };
  }
  let matches;
  if (id) {
    matches = [elementOf(id)];
  } else if (selector) {
    matches = xpath ? queryXPath(selector) : queryCSS(selector);
  } else {
    return { element: focusedElement(), count: 1 };
  }
  const rendered = matches.filter(isRendered);
  const element = rendered[0] ?? matches[0];
  return { element: element ? retarget(element, purpose) : null, count: rendered.length };
}

/**
 * An input's labels, which take clicks for it. Any other element has none here.
 * @param {Element} element
 */
export function inputLabels(element) {
  return element instanceof HTMLInputElement ? labelElementsOf(element) : [];
}

/**
 * Whether an element, or a label of it, is rendered.
 * @param {Element} element
 */
export function isRendered(element) {
  return [element, ...inputLabels(element)].some((part) => part.checkVisibility({ visibilityProperty: true }));
}

/**
 * Fails if a selector is invalid. The failure reaches the client before any approval, so it must not depend on the
 * page: the selector is tried on an empty document.
 * @param {string} expected
 * @param {(empty: Document) => unknown} trySelector
 */
function requireValid(expected, trySelector) {
  try {
    trySelector(new Document());
  } catch {
    throw new Failure("bad_argument", `the selector is not ${expected}.`, "mendSelector");
  }
}

/**
 * The matches of a CSS selector. Shadow roots are searched only if the document has no rendered match.
 * @param {string} selector
 */
export function queryCSS(selector) {
  requireValid("a CSS selector", (empty) => empty.querySelector(selector));
  const matches = [...document.querySelectorAll(selector)];
  return matches.some(isRendered) ? matches : queryDeep(selector);
}

/**
 * The matches of an XPath. A text node stands for its parent.
 * @param {string} xpath
 * @returns {Element[]}
 */
export function queryXPath(xpath) {
  const evaluate = (/** @type {Document} */ context) =>
    context.evaluate(xpath, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  requireValid("an XPath that selects elements", evaluate);
  try {
    const result = evaluate(document);
    const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
    return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
  } catch {
    return []; // An error that only this page causes would tell the client something about the page.
  }
}

/**
 * Turns a wrapper or a label into the element that an action really operates.
 * @param {Element} element
 * @param {string} [purpose] "press", "fill" or "upload". For any other, the element stays as it is.
 * @returns {Element}
 */
export function retarget(element, purpose) {
  switch (purpose) {
    case "press":
      return pressedControl(element);
    case "fill":
      return editorFor(fieldFor(element, 'input:not([type="hidden"]), textarea, select, [contenteditable]'));
    case "upload":
      return fieldFor(element, 'input[type="file"]');
    default:
      return element;
  }
}

/**
 * @param {Element} element
 * @param {string} selector the fields that will do
 */
function fieldFor(element, selector) {
  if (element.matches(selector) || takesText(element)) {
    return element;
  }
  const labelled = controlOfLabel(element);
  if (labelled) {
    return labelled;
  }
  const inner = queryDeep(selector).filter((field) => contains(element, field));
  // An editor or a dropdown may be made of several fields.
  const widgets = new Set(inner.map((field) => libraryDropdownOf(field) ?? editorFor(field)));
  return widgets.size === 1 ? inner[0] : (controlAround(element) ?? element);
}

/**
 * A click on a wrapper would land on the control at its centre, so that is what the user must be shown.
 * A control is a wrapper too if another one fills it, as the button in a custom element's shadow root does.
 * @param {Element} element
 */
function pressedControl(element) {
  const inner = controlAtCentre(element);
  if (!inner || !isControl(roleOf(element))) {
    return inner ?? element;
  }
  return areaOf(inner) >= FILLING_SHARE * areaOf(element) ? inner : element;
}

/** @param {Element} element */
function areaOf(element) {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** @param {Element} wrapper */
function controlAtCentre(wrapper) {
  const { x, y } = centreOf(wrapper.getBoundingClientRect());
  const controls = descendantsOf(wrapper).filter((candidate) => isControl(roleOf(candidate)));
  return controls.findLast((control) => {
    const box = control.getBoundingClientRect();
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom && isRendered(control);
  });
}
