// Between choosing a point and pressing there, the page can put something else under the mouse.

import { elementAt, shadowOf } from "../dom/tree.js";
import { previewOf } from "../read/describe.js";
import { hasMovedFrom, hitsTarget } from "./hit-test.js";

export const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];

/**
 * The innermost element that an event hit. A listener on the window sees only the host of a closed shadow root.
 * @param {MouseEvent} event
 */
function elementHitBy(event) {
  const first = /** @type {Element} */ (event.composedPath()[0]);
  return shadowOf(first) ? (elementAt(event.clientX, event.clientY) ?? first) : first;
}

/** Checks that a press lands on its target, and keeps it from the page if it does not. */
export class PressGuard {
  /** Whether the press has arrived. */
  arrived = false;
  /** Names what the press would have hit instead of the target, or is empty. */
  stray = "";
  /** Whether the target moved away between press and release, in which case the browser makes no click. */
  slipped = false;
  /** Whether a style for :active moved the target away during the press. By the release, it is back. */
  #movedWhileActive = false;
  #target;

  /** @param {Element} target */
  constructor(target) {
    this.#target = target;
  }

  /**
   * @param {MouseEvent} event a trusted event, of one of the types in PRESS_EVENTS
   * @param {boolean} isFirstClick false once a button has come up, as in the second half of a double click
   */
  check(event, isFirstClick) {
    const target = this.#target;
    if (!this.arrived) {
      const hit = elementHitBy(event);
      if (!hitsTarget(target, hit)) {
        this.stray = previewOf(hit);
      }
      this.arrived = true;
      this.#movedWhileActive = hasMovedFrom(target, event);
    } else if (event.type === "pointerup" && event.button === 0 && isFirstClick) {
      const missed = !hitsTarget(target, elementHitBy(event));
      this.slipped = missed && (this.#movedWhileActive || hasMovedFrom(target, event));
    }
    if (this.stray) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
}
