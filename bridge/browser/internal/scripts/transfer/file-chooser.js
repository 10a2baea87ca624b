// The file chooser that an action has opened, and that no upload has answered yet.

import { controlAround } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { looksClickable } from "../read/clickable.js";
import { Visibility } from "../read/visibility.js";

/** @type {HTMLInputElement | undefined} */
let waitingInput;

/**
 * Go calls this when the page opens a chooser. A page may make the input on the fly and never show it, so only CDP
 * can name it.
 * @param {HTMLInputElement} [input]
 */
export function keepFileChooser(input) {
  waitingInput = input;
}

/** Returns the input of the waiting chooser, if there is one, and forgets it. */
export function takeFileChooser() {
  const input = waitingInput;
  waitingInput = undefined;
  return input;
}

/**
 * Whether a person would press an element to choose a file. They would drop the file on an editor or a plain area.
 * @param {Element} element
 */
export function mayOpenFileChooser(element) {
  if (element.matches('input[type="file"]') || takesText(element)) {
    return false;
  }
  // The button beside a file input that is shown sends the form.
  const form = element instanceof HTMLButtonElement || element instanceof HTMLInputElement ? element.form : null;
  const fileInput = form?.querySelector('input[type="file"]');
  if (fileInput?.checkVisibility({ opacityProperty: true }) && element.matches('[type="submit"], button:not([type])')) {
    return false;
  }
  const view = new Visibility().viewOf(element);
  return view !== null && (controlAround(element) !== null || view.style.cursor === "pointer" || looksClickable(view));
}
