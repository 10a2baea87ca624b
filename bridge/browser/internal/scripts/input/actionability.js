// The checks that an element must pass before it gets input. Each one fails with advice for the client.

import { isDisabled, takesText } from "../aria/states.js";
import { Failure } from "../dom/failure.js";
import { closestMatch, contains, elementAt, focusedElement } from "../dom/tree.js";
import { EDITOR_TEXTAREA, keyTargetOf } from "../dom/widgets.js";
import { previewOf } from "../read/describe.js";
import { clickableBoxes } from "./hit-test.js";

/** @param {Element} element */
export function requireVisible(element) {
  if (!clickableBoxes(element).length || getComputedStyle(element).visibility !== "visible") {
    const advice = "Open or hover over what holds it, then try again.";
    throw new Failure("not_found", `${previewOf(element)} is in the page but not shown. ${advice}`);
  }
}

/** @param {Element} element */
export function requireEnabled(element) {
  if (isDisabled(element)) {
    throw new Failure("disabled", `${previewOf(element)} is disabled. Do what the page asks for first.`);
  }
}

/** @param {Element} field */
export function requireWritable(field) {
  if (field.hasAttribute("readonly")) {
    throw new Failure("disabled", `${previewOf(field)} is read-only. Click it to see whether it opens a picker.`);
  }
}

/**
 * Moves the focus to an element, or to the editor that it is part of. Fails if the focus ends up elsewhere.
 * @param {Element} element
 */
export function focusElement(element) {
  if (!element.matches(EDITOR_TEXTAREA)) {
    requireVisible(element);
  }
  /** @type {HTMLElement} */ (keyTargetOf(element)).focus();
  const focused = focusedElement();
  if (focused === keyTargetOf(element) || (takesText(focused) && contains(focused, element))) {
    return;
  }
  const dialog = closestMatch(elementAt(innerWidth / 2, innerHeight / 2), 'dialog, [role$="dialog"]');
  const cause = dialog && !contains(dialog, element) ? `${previewOf(dialog)} is open` : `${previewOf(focused)} has it`;
  const problem = `${previewOf(element)} does not take the focus; ${cause}.`;
  throw new Failure("covered", `${problem} Click the element, or close what is in front.`);
}
