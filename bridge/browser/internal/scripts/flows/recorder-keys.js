// Which key presses become steps of a recording, and how they are written.

import { takesText } from "../aria/states.js";

/** Modifiers, keys that compose a character, and the function keys that belong to the browser. */
const IGNORED_KEY = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified|F5|F11|F12)$/;

/**
 * Whether an element is a control that is recorded by its input events, such as a checkbox, a slider or a select.
 * Recording its clicks and keys as well would replay each change twice.
 * @param {Element} element
 */
export function isRecordedByValue(element) {
  const selector = 'select, option, input:not([type="submit"], [type="button"], [type="image"], [type="reset"])';
  return element.matches(selector) && !takesText(element);
}

/**
 * Whether a key works the browser's tabs, address bar or history. Pasting counts too: it is recorded as input.
 * @param {KeyboardEvent} event
 */
function isBrowserShortcut({ key, ctrlKey, metaKey, altKey }) {
  if ((ctrlKey || metaKey) && /^([ltwnrv]|Tab|PageUp|PageDown)$/i.test(key)) {
    return true;
  }
  return altKey && /^Arrow(Left|Right)$/.test(key);
}

/**
 * Whether a key in a text field does more than edit the text.
 * @param {KeyboardEvent} event
 */
function isCommandInTextField({ key, ctrlKey, metaKey, altKey }) {
  if (/^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/.test(key)) {
    return true;
  }
  // With A, C, X, Y and Z, the modifier selects, copies, cuts, redoes and undoes.
  return (ctrlKey || metaKey) && !altKey && /^[^acxyz]$/i.test(key);
}

/**
 * Whether the browser answers a key with a click, which is recorded instead.
 * @param {string} key
 * @param {Element} focused
 */
function causesClick(key, focused) {
  if (key === "Enter") {
    return focused.matches("button, input, summary, a[href]");
  }
  return key === " " && focused.matches("button, input, summary");
}

/**
 * Whether a key press is a step of its own.
 * @param {KeyboardEvent} event
 * @param {Element} focused
 */
export function isRecordedKey(event, focused) {
  if (event.isComposing || IGNORED_KEY.test(event.key) || isBrowserShortcut(event)) {
    return false;
  }
  if (takesText(focused)) {
    return isCommandInTextField(event);
  }
  if (isRecordedByValue(focused)) {
    // Enter submits the form, except where it opens a list or a file chooser.
    return event.key === "Enter" && !focused.matches('select, [type="file"]');
  }
  return !causesClick(event.key, focused);
}

/**
 * The modifiers that are held, such as "Ctrl+Shift".
 * @param {KeyboardEvent | MouseEvent} event
 */
export function modifiersOf({ ctrlKey, altKey, metaKey, shiftKey }) {
  return [ctrlKey && "Ctrl", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"].filter(Boolean).join("+");
}

/**
 * A key with its modifiers, such as "Ctrl+k".
 * @param {KeyboardEvent} event
 */
export function keyCombinationOf(event) {
  const key = event.key === " " ? "Space" : event.key;
  // A typed character already shows whether Shift was held.
  const isTyped = event.key.length === 1 && !event.ctrlKey && !event.altKey && !event.metaKey;
  const modifiers = isTyped ? "" : modifiersOf(event);
  return modifiers ? `${modifiers}+${key}` : key;
}
