// Which clicks operate an element.

import { controlAround } from "../aria/roles.js";
import { contains, isFrame } from "../dom/tree.js";
import { inputLabels } from "../read/find.js";

/** A link that wraps has one box for each line. The first few are enough. */
const BOXES_PER_ELEMENT = 4;

/**
 * Whether a click that lands on hit operates target, and no other control.
 * @param {Element} target
 * @param {Element | null} hit
 */
export function hitsTarget(target, hit) {
  if (!hit || isFrame(hit)) {
    return false;
  }
  const control = controlAround(hit);
  return control === controlAround(target) && (control !== null || contains(target, hit));
}

/**
 * The boxes in which a click may operate an element: its own, and those of its labels.
 * @param {Element} element
 */
export function clickableBoxes(element) {
  const parts = [element, ...inputLabels(element)];
  if (getComputedStyle(element).display === "contents") {
    parts.push(...element.querySelectorAll(":scope > *")); // It has no box of its own.
  }
  const boxes = parts.flatMap((part) => [...part.getClientRects()].slice(0, BOXES_PER_ELEMENT));
  return boxes.filter((box) => box.width > 1 && box.height > 1);
}

/**
 * Whether an element is still rendered, but no longer at a point.
 * @param {Element} element
 * @param {import("../dom/geometry.js").Point} point
 */
export function hasMovedFrom(element, { x, y }) {
  const boxes = clickableBoxes(element);
  return boxes.length > 0 && boxes.every((box) => x < box.left || x > box.right || y < box.top || y > box.bottom);
}
