// The numbers by which Go refers to elements. They start at 1, are never reused, and keep no element alive.

import { Failure } from "./failure.js";

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {WeakRef<Element>[]} */
const elements = [];

/** @param {Element} element */
export function idOf(element) {
  let id = ids.get(element);
  if (!id) {
    elements.push(new WeakRef(element));
    id = elements.length;
    ids.set(element, id);
  }
  return id;
}

/**
 * Returns the element with an id, or undefined if it has left this document.
 * @param {number} id
 */
export function connectedElement(id) {
  const element = elements[id - 1]?.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

/**
 * Returns the element with an id, or fails if it has left this document.
 * @param {number} id
 */
export function elementOf(id) {
  const element = connectedElement(id);
  if (!element) {
    throw new Failure("stale_ref", "the element is no longer in the page.", "readForFreshRefs");
  }
  return element;
}
