// The labels of form controls. The browser's own "labels" searches the whole page for each control, so that reading
// a page of many controls would take quadratic time. Here each tree is searched once, and again after it has changed.

import { rootOf } from "./tree.js";

/** @typedef {{labelsByControl: Map<Element | null, HTMLLabelElement[]>, observer: MutationObserver}} Index */

/** @type {WeakMap<Node, Index>} */
const indexes = new WeakMap();

/**
 * The label elements of a control, in the page's order.
 * @param {Element} control
 */
export function labelElementsOf(control) {
  const root = rootOf(control);
  let index = indexes.get(root);
  if (!index || index.observer.takeRecords().length) {
    index?.observer.disconnect();
    index = indexOf(root);
    indexes.set(root, index);
  }
  return index.labelsByControl.get(control) ?? [];
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Index}
 */
function indexOf(root) {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    indexes.delete(root);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["for", "id", "type"] });
  return { labelsByControl: Map.groupBy(root.querySelectorAll("label"), (label) => label.control), observer };
}
