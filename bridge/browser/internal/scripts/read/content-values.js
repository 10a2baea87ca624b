// What fields and pictures add to a page's text.

import { isChecked } from "../aria/states.js";
import { displayedValue } from "./outline-states.js";
import { isSecret } from "./secrets.js";
import { isBoxVisible } from "./visibility.js";

/** @typedef {import("./visibility.js").View} View */

const ALT_LIMIT = 2000;
const NATIVE_TICK_BOX = 'input[type="checkbox"], input[type="radio"]';

/**
 * Pages often make a tick box invisible and draw their own, which shows the same state.
 * @param {View} view
 */
export function isFieldShown(view) {
  const isRestyled = view.element.matches(NATIVE_TICK_BOX) && view.parent !== null && isBoxVisible(view.parent);
  return isRestyled || isBoxVisible(view);
}

/**
 * What an element shows that is no text node: a value, a tick or an alt text. It has a space on each side.
 * @param {View} view
 */
export function valueTextOf(view) {
  const { element } = view;
  let text = "";
  if (element.matches(NATIVE_TICK_BOX) || (element.hasAttribute("aria-checked") && isBoxVisible(view))) {
    text = isChecked(element) ? "[x]" : "[ ]";
  } else if (element.matches('img, input[type="image"]')) {
    text = element.getAttribute("alt")?.slice(0, ALT_LIMIT) ?? "";
  } else if (isSecret(element)) {
    text = "[secret]";
  } else if (element instanceof HTMLInputElement) {
    text = element.files ? displayedValue(element) : element.value;
  } else if (element instanceof HTMLSelectElement) {
    text = displayedValue(element);
  }
  return text && ` ${text} `;
}
