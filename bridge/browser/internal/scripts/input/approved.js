// Making sure that an action lands on the element that the user approved, although the page ran on meanwhile.

import { Failure } from "../dom/failure.js";
import { elementOf } from "../dom/ids.js";
import { elementAt } from "../dom/tree.js";
import { describe } from "../read/describe.js";

/**
 * An element as the user was shown it.
 * @typedef {object} Approved
 * @property {number} id
 * @property {string} fingerprint
 * @property {string} [url] the page's address, if that must not have changed either
 * @property {import("../dom/geometry.js").Point} [point] set if the call named the element by a point
 */

/**
 * Sums up all that a prompt can say about an element.
 * @param {ReturnType<typeof describe>} description
 */
export function fingerprintOf({ role, name, text, type, secret, submitter, destination }) {
  return JSON.stringify([role, name, text, type, secret, submitter, destination]);
}

/**
 * Returns the approved element, or fails if it has changed.
 * @param {Approved} approved
 */
export function approvedElement({ id, fingerprint, url, point }) {
  const element = elementOf(id);
  const isUnchanged =
    fingerprintOf(describe(element)) === fingerprint &&
    (!url || url === location.href) &&
    (!point || elementAt(point.x, point.y) === element);
  if (!isUnchanged) {
    throw new Failure(
      "page_changed",
      "the element is no longer the one that was approved, so nothing was done. Read the page again.",
    );
  }
  return element;
}
