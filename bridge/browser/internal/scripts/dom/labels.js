// The labels of form controls. The browser's own "labels" searches the whole page for each control, so that reading
// a page of many controls would take quadratic time. Here each tree is searched once.

import { rootOf } from "./tree.js";

/**
 * For each document or shadow root, the labels of its controls. It is emptied once the present script has run.
 * @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>}
 */
const indexes = new Map();

/**
 * The label elements of a control, in the page's order.
 * @param {Element} control
 */
export function labelElementsOf(control) {
  const root = rootOf(control);
  let index = indexes.get(root);
  if (!index) {
    index = Map.groupBy(root.querySelectorAll("label"), (label) => label.control);
    indexes.set(root, index);
    queueMicrotask(() => indexes.delete(root));
  }
  return index.get(control) ?? [];
}
