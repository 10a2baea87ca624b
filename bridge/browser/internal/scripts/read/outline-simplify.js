// Saying the same in fewer lines of an outline.

import { isControl } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { valueState } from "./outline-states.js";

/** @typedef {import("./outline.js").Item} Item */

export const CELL_ROLE = /^(cell|gridcell|columnheader|rowheader)$/;

/** @param {Item} item */
function isText(item) {
  return item.role === "text";
}

/** @param {Item} item */
function isPlainCell(item) {
  return CELL_ROLE.test(item.role) && !item.control && !item.children.length;
}

/**
 * Whether a child says anything that its parent's name does not.
 * @param {Item} child
 * @param {Item} parent
 */
function addsToName(child, parent) {
  // The text or the icon of a control is no second control, although it may look clickable.
  if (child.role === "generic" && !child.children.length && (!child.name || child.name === parent.name)) {
    return !child.name && parent.role === "generic";
  }
  if (child.control || parent.role === "heading") {
    return child.control;
  }
  return child.role === "option" || child.children.length > 0 || !parent.name.includes(child.name);
}

/**
 * Whether an item only wraps a control, as a custom element wraps the button in its shadow root.
 * @param {Item} item
 */
function isWrapperOfControl({ role, name, children }) {
  const [child] = children;
  const isWrapper = role === "generic" || CELL_ROLE.test(role) || role === child?.role;
  return isWrapper && children.length === 1 && isControl(child.role) && (!name || name === child.name);
}

/**
 * Whether all that an item shows belongs to controls in it.
 * @param {Item} item
 * @returns {boolean}
 */
function holdsOnlyControls({ children }) {
  return children.length > 0 && children.every((child) => child.control || (!child.name && holdsOnlyControls(child)));
}

/**
 * Whether an item is a clickable box whose name would only repeat those of the controls in it.
 * @param {Item} item
 */
function isBoxOfControls(item) {
  const hasOwnName = item.element?.matches("[title], [aria-label], [aria-labelledby], [draggable]");
  return item.role === "generic" && !hasOwnName && holdsOnlyControls(item);
}

/**
 * Says the same as an item in fewer lines.
 * @param {Item} item
 * @returns {Item[]}
 */
export function simplify(item) {
  const { role, element, children } = item;
  if (isWrapperOfControl(item) || isBoxOfControls(item)) {
    return children;
  }
  if (item.name) {
    item.children = children.filter((child) => addsToName(child, item));
    return role !== "generic" && isWrapperOfControl(item) ? item.children : [item];
  }
  if (element && takesText(element) && children.every(isText)) {
    // The text in an editor is its value.
    item.states += valueState(children.map((child) => child.name).join("\n"));
    item.children = [];
  } else if (children.length === 1 && isText(children[0])) {
    item.name = children[0].name;
    item.children = [];
  } else if (role === "row" && children.every(isPlainCell)) {
    item.name = children.map((cell) => cell.name).join(" | ");
    item.children = [];
  } else if (!item.control && children.length === 1 && (CELL_ROLE.test(role) || /^(listitem|paragraph)$/.test(role))) {
    // A mere wrapper gives way to its only child.
    return children;
  }
  return [item];
}
