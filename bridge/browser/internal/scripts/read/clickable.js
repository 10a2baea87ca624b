// Telling which elements take clicks although they have no control's role.

import { controlOfLabel, roleOf } from "../aria/roles.js";
import { descendantCount, queryDeep } from "../dom/tree.js";

/** @typedef {import("./visibility.js").View} View */

/** An element with these is clickable, whatever it holds. */
const CLICKABLE_ATTRIBUTES = '[onclick], [ondblclick], [draggable="true"], [tabindex="0"]';
/** These tell a listener further up what a click means. An anchor with no address is there for a script. */
const ACTION_ATTRIBUTES = '[data-action], [jsaction*="click"], a:not([name], [id])';
const CONTROL_MARKUP = 'a[href], button, input, select, textarea, [role="button"], [role="link"]';

/** An element that holds more than this listens on behalf of what is in it. */
const SINGLE_ACTION_SIZE_LIMIT = 20;

/** An element that listens and shows no text is an icon if it is at most this wide. Otherwise it is an empty area. */
const ICON_WIDTH_LIMIT = 100;

/** A box with this many short labels and no other text may have an action for each, as "Reply" and "Forward". */
const LEAST_LABELS = 2;
const MOST_LABELS = 6;
const LABEL_LENGTH_LIMIT = 24;

/** @type {WeakSet<Node>} */
const withClickListener = new WeakSet();

/**
 * Go calls this, since only CDP can see the page's listeners.
 * @param {Node[]} nodes
 */
export function noteClickListeners(...nodes) {
  for (const node of nodes) {
    withClickListener.add(node);
  }
}

/** The frames, whose listeners Go leaves out. With none it is null, which saves Go a round trip. */
export function frameElements() {
  const frames = queryDeep("iframe, frame, object, embed");
  return frames.length ? frames : null;
}

/** @param {View} view */
function hasPointerCursor(view) {
  view.hasPointerCursor ??= view.style.cursor === "pointer";
  return view.hasPointerCursor;
}

/**
 * Whether an element is small and plain enough to be one action.
 * @param {Element} element
 */
function mayBeOneAction(element) {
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
  const count = parent?.element.childElementCount ?? 0;
  if (!parent || count < LEAST_LABELS || count > MOST_LABELS || !hasSignOfClicks(parent) || roleOf(parent.element)) {
    return false;
  }
  const labels = [...parent.element.childNodes].filter((node) => /[\p{L}\p{N}×✕]/u.test(labelIn(node)));
  const allAreShort = labels.every((node) => node instanceof Element && labelIn(node).length <= LABEL_LENGTH_LIMIT);
  return labels.length >= LEAST_LABELS && allAreShort && labels.includes(element) && mayBeOneAction(element);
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
  if (element.hasAttributes() && element.matches(CLICKABLE_ATTRIBUTES)) {
    return true;
  }
  const hasAction = withClickListener.has(element) || (element.hasAttributes() && element.matches(ACTION_ATTRIBUTES));
  if (!hasAction || !mayBeOneAction(element) || controlOfLabel(element)) {
    return false;
  }
  return Boolean(labelIn(element)) || element.getBoundingClientRect().width <= ICON_WIDTH_LIMIT;
}

/**
 * Whether an element may be an icon that is known by its tooltip. It is one if it shows no text.
 * @param {Element} element
 */
export function mayBeNamedIcon(element) {
  return (element.hasAttribute("title") || element.hasAttribute("aria-label")) && mayBeOneAction(element);
}

/**
 * The classes of a control that has no name, or of the icon in it. They often tell what it does, as "fa fa-trash" does.
 * @param {Element} control
 */
export function iconClasses(control) {
  const icon = control.querySelector("i[class], svg[class], span[class]") ?? control;
  return icon.getAttribute("class") ?? "";
}
