// The methods that prepare the page for trusted input, which Go sends over CDP, and that report what the input did.

import { controlAround } from "../aria/roles.js";
import { Failure } from "../dom/failure.js";
import { connectedElement, elementOf, idOf } from "../dom/ids.js";
import { descendantCount, focusedElement, isFrame } from "../dom/tree.js";
import { firstPaint, nextPaint, nextTask } from "../dom/waits.js";
import { focusElement, requireEnabled, requireWritable } from "../input/actionability.js";
import { approvedElement } from "../input/approved.js";
import { pointThroughFrame, scrollToClickPoint, scrollToDropPoint } from "../input/click-point.js";
import { checkField, prepareForValue } from "../input/fields.js";
import { currentObserver, observeInput } from "../input/observer.js";
import { secretFields } from "../read/secrets.js";

/** @typedef {import("../dom/geometry.js").Point} Point */
/** @typedef {import("../input/approved.js").Approved} Approved */

/** After a hover, the element's parent is reported too if it holds fewer elements than this. */
const HOVER_PARENT_LIMIT = 60;

/**
 * Returns the point at which to put the mouse, and starts observing.
 * With divert, a link that would open a new tab is reported to Go instead of being followed.
 * @param {{bound: Approved, press: boolean, divert: boolean}} request
 */
export async function aim({ bound, press, divert }) {
  await firstPaint();
  const element = approvedElement(bound);
  if (press) {
    requireEnabled(controlAround(element) ?? element);
  }
  const point = bound.point ?? (await scrollToClickPoint(element));
  const observer = observeInput(element, { press });
  if (divert) {
    observer.divertNewTab(element);
  }
  return point;
}

/**
 * Turns a point inside the frame with this id into a point in this document.
 * @param {{id: number, point: Point}} request
 */
export function aimThrough({ id, point }) {
  return pointThroughFrame(elementOf(id), point);
}

/**
 * Returns the point at which a drag ends.
 * @param {{bound: Approved}} request
 */
export function dropPoint({ bound }) {
  // The dragged element may be at the point by now, so the approved one need not be.
  const target = approvedElement({ ...bound, point: undefined });
  return scrollToDropPoint(target, bound.point);
}

/**
 * Moves the focus to an element, or else checks that it is still there, and starts observing.
 * @param {{bound: Approved, move: boolean, types: boolean}} request
 * @returns {Promise<number>} the id of the element that has the focus
 */
export async function focus({ bound, move, types }) {
  await firstPaint();
  const element = approvedElement(bound);
  if (types) {
    requireWritable(element);
  }
  if (move) {
    focusElement(element);
  } else if (focusedElement() !== element) {
    throw new Failure("page_changed", "the focus has moved, so no key was sent. Read the page again.");
  }
  observeInput(element);
  return idOf(focusedElement());
}

/**
 * Tells whether an element has the focus. With anywhere, any element of this document will do, but not a frame.
 * @param {{id: number, anywhere: boolean}} request
 */
export function hasFocus({ id, anywhere }) {
  const focused = focusedElement();
  return anywhere ? !isFrame(focused) : idOf(focused) === id;
}

/**
 * Prepares a field for a new value, starts observing, and says which input Go must send.
 * @param {{bound: Approved, value: string}} request
 */
export async function prepareField({ bound, value }) {
  await firstPaint();
  const field = approvedElement(bound);
  observeInput(field);
  return prepareForValue(field, value);
}

/**
 * Adds the surroundings of a hovered element to the report, because a menu that opens by CSS alone causes no mutation.
 * @param {{id: number}} target
 */
export async function hovered({ id }) {
  await nextPaint();
  const element = elementOf(id);
  const parent = element.parentElement;
  const useParent = parent && parent !== document.body && descendantCount(parent) < HOVER_PARENT_LIMIT;
  currentObserver()?.changes.add(useParent ? parent : element);
}

/** Starts observing, for an action that has no target. */
export function observeChanges() {
  observeInput(null);
}

/** Starts observing before a client's script runs, and returns the secrets that Go must keep out of its result. */
export function observeScript() {
  observeInput(null);
  return secretFields();
}

/** Tells a waiting report that no more input will arrive. */
export function inputOver() {
  currentObserver()?.countReleases(Infinity);
}

/**
 * Reports what has happened since observing started. Go may ask again later.
 * @param {object} request
 * @param {number} [request.releases] how many keys or mouse buttons must come up first
 * @param {{id: number, value: string}} [request.check] a field, and the value that it should now have
 * @param {boolean} request.waitForTimers whether the timers that the input set with no delay run first
 * @param {boolean} [request.settle] whether the changes that the last report has announced come first
 * @param {boolean} [request.secrets] whether to include the secret fields
 */
export async function report({ releases, check, waitForTimers, settle, secrets }) {
  if (settle) {
    await currentObserver()?.settle();
  }
  if (releases) {
    await currentObserver()?.waitForReleases(releases);
  }
  let checked;
  const field = check && connectedElement(check.id);
  if (field) {
    checked = checkField(field, check.value);
    await nextTask(); // The check sends a change event, and the page reacts to that.
  }
  // After input, Chrome runs a timer only after the next frame, so this wait is skipped when it can be.
  if (waitForTimers && currentObserver()?.mayHavePendingWork()) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { ...currentObserver()?.report(), secrets: secrets ? secretFields() : undefined, checked };
}

/**
 * Resolves when somebody presses a button or a key, or when the time is up. What the page sends from then on is no
 * longer the doing of the action before.
 * @param {number} timeoutMs
 * @returns {Promise<null>}
 */
export function nextUserInput(timeoutMs) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(timeoutMs);
    signal.addEventListener("abort", () => resolve(null));
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, (event) => event.isTrusted && resolve(null), { capture: true, signal });
    }
    // A press in a frame is not told to this page, which only loses the focus to the frame under the pointer.
    addEventListener("blur", (event) => event.isTrusted && document.querySelector("iframe:hover") && resolve(null), {
      signal,
    });
  });
}
