// Telling which elements are icons that may be buttons.
//
// Whether an element has a listener cannot be asked: an extension has no access to the console's getEventListeners, and
// DOMDebugger.getEventListeners crashes large pages. So every icon that is not plainly decoration gets a line.

import { mayBeOneAction } from "./clickable.js";

/** @typedef {import("./visibility.js").View} View */

const SMALLEST_ICON = 10;
const LARGEST_ICON = 64;

/** A character that stands for a picture, such as ✕ or ✎. */
const SYMBOL = /^[\p{So}×⋮⋯]\ufe0f?$/u;

/**
 * Whether an element has a tooltip, and is small enough to be an icon that is known by it.
 * @param {Element} element
 */
export function mayBeNamedIcon(element) {
  return (element.hasAttribute("title") || element.hasAttribute("aria-label")) && mayBeOneAction(element);
}

/**
 * Whether an element is a small picture with no name, which does not merely adorn a label.
 * @param {View} view
 */
export function isNamelessIcon(view) {
  const { element } = view;
  const isLeaf = element.localName === "svg" || !element.firstElementChild;
  const text = isLeaf ? (element.textContent?.trim() ?? "") : "";
  if (!isLeaf || (text && !SYMBOL.test(text)) || element.matches('[aria-hidden="true"], [alt], svg *')) {
    return false;
  }
  const { width, height } = element.getBoundingClientRect();
  const isIconSized = Math.min(width, height) >= SMALLEST_ICON && Math.max(width, height) <= LARGEST_ICON;
  return isIconSized && !leadsText(element) && (text !== "" || paintsSomething(view));
}

/** @param {Element} element */
function leadsText(element) {
  const isFirst = !element.previousElementSibling && !element.previousSibling?.textContent?.trim();
  return isFirst && element.parentElement?.textContent?.trim() !== element.textContent?.trim();
}

/** @param {View} view */
function paintsSomething({ element, style }) {
  return (
    element.matches("svg, img") ||
    style.backgroundImage !== "none" ||
    style.backgroundColor !== "rgba(0, 0, 0, 0)" ||
    getComputedStyle(element, "::before").content !== "none"
  );
}

/**
 * The classes of a control that has no name, or of the icon in it. They often tell what it does, as "fa fa-trash" does.
 * @param {Element} control
 */
export function iconClasses(control) {
  const icon = control.querySelector("i[class], svg[class], span[class]") ?? control;
  return icon.getAttribute("class") ?? "";
}
