// The states of controls. roles.js explains the citations.

import { closest } from "../dom/tree.js";
import { isCodeEditor } from "../dom/widgets.js";

/**
 * Whether keys put text into an element.
 * @param {Element} element
 */
export function takesText(element) {
  if (element instanceof HTMLInputElement) {
    return /^(text|search|email|url|tel|password|number)$/.test(element.type);
  }
  if (isCodeEditor(element) || Reflect.get(element, "editContext")) {
    return true;
  }
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isInputOrTextarea(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * HTML-AAM #att-disabled, and WAI-ARIA #aria-disabled, which also applies to descendants.
 * @param {Element} element
 */
export function isDisabled(element) {
  if (element.matches(":disabled")) {
    return true;
  }
  return closest(element, (ancestor) => ancestor.getAttribute("aria-disabled") === "true") !== null;
}

/**
 * HTML-AAM #att-checked and WAI-ARIA #aria-checked. The native state wins.
 * @param {Element} element
 */
export function isChecked(element) {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    return element.checked;
  }
  return element.getAttribute("aria-checked") === "true";
}
