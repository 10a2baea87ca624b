// Telling which elements take clicks although they have no control's role.

import { controlOfLabel, roleOf } from "../aria/roles.js";
import { descendantCount } from "../dom/tree.js";

/** @typedef {import("./visibility.js").View} View */

/** An element with these is clickable, whatever it holds. */
const CLICKABLE_ATTRIBUTES = '[onclick], [ondblclick], [draggable="true"], [tabindex="0"]';
/** These tell a listener further up what a click means. An anchor with no address is there for a script. */
const ACTION_ATTRIBUTES = '[data-action], [jsaction*="click"], a:not([name], [id])';
const CONTROL_MARKUP = 'a[href], button, input, select, textarea, [role="button"], [role="link"]';

/** An element that holds more than this listens on behalf of what is in it. */
const SINGLE_ACTION_SIZE_LIMIT = 20;

/** A box with this many short labels and no other text may have an action for each, as "Reply" and "Forward". */
const LEAST_LABELS = 2;
const MOST_LABELS = 6;
const LABEL_LENGTH_LIMIT = 24;

/** @param {View} view */
function hasPointerCursor(view) {
  view.hasPointerCursor ??= view.style.cursor === "pointer";
  return view.hasPointerCursor;
}

/**
 * Whether an element is small and plain enough to be one action.
 * @param {Element} element
 */
export function mayBeOneAction(element) {
  return descendantCount(element) < SINGLE_ACTION_SIZE_LIMIT && !element.querySelector(CONTROL_MARKUP);
}

/** @param {View} view */
export function looksClickable(view) {
  return hasSignOfClicks(view) || isLabelInClickableBox(view);
}

/** @param {Node} node */
function labelIn(node) {
  return node instanceof Comment ? "" : (node.textContent?.trim() ?? "");
}

/**
 * Whether an element is one of several labels in a clickable box. The box's listener may tell them apart.
 * @param {View} view
 */
function isLabelInClickableBox({ element, parent }) {
  if (!parent) {
    return false;
  }
  // Even counting a box's children takes a step for each, so the answer is kept for the next child.
  parent.clickableLabels ??= clickableLabelsIn(parent);
  return parent.clickableLabels.includes(element) && mayBeOneAction(element);
}

/**
 * @param {View} box
 * @returns {Node[]}
 */
function clickableLabelsIn(box) {
  const { element } = box;
  const count = element.childElementCount;
  if (count < LEAST_LABELS || count > MOST_LABELS || !hasSignOfClicks(box) || roleOf(element)) {
    return [];
  }
  const labels = [...element.childNodes].filter((node) => /[\p{L}\p{N}×✕]/u.test(labelIn(node)));
  const allAreShort = labels.every((node) => node instanceof Element && labelIn(node).length <= LABEL_LENGTH_LIMIT);
  return labels.length >= LEAST_LABELS && allAreShort ? labels : [];
}

/** @param {View} view */
function hasSignOfClicks(view) {
  const { element, parent } = view;
  if (element === document.body || element === document.documentElement) {
    return false;
  }
  // The cursor is inherited, so only the outermost element that has it counts.
  if (hasPointerCursor(view) && !(parent && hasPointerCursor(parent))) {
    return !controlOfLabel(element);
  }
  if (!element.hasAttributes()) {
    return false;
  }
  return element.matches(CLICKABLE_ATTRIBUTES) || (element.matches(ACTION_ATTRIBUTES) && mayBeOneAction(element));
}
