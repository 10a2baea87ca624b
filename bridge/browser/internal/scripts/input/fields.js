// Preparing a field for trusted input, and checking its value afterwards.

import { isInputOrTextarea, takesText } from "../aria/states.js";
import { Failure } from "../dom/failure.js";
import { truncate } from "../dom/text.js";
import { EDITOR_TEXTAREA } from "../dom/widgets.js";
import { previewOf } from "../read/describe.js";
import { isSecret } from "../read/secrets.js";
import { focusElement, requireEnabled, requireWritable } from "./actionability.js";
import { dispatchChange, dispatchInputAndChange } from "./events.js";
import { findOption } from "./select.js";

/**
 * No way of typing these input types works in every locale, so their value is set. Each has the format that it takes.
 * @type {Record<string, string>}
 */
const FORMAT_OF_TYPE = {
  color: "#rrggbb",
  date: "YYYY-MM-DD",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  month: "YYYY-MM",
  time: "HH:MM",
  week: "YYYY-Www",
};

/** @type {WeakMap<Element, string>} */
const valuesBeforeInput = new WeakMap();

/**
 * Prepares a field for a new value, and says what Go must send: the text, or nothing.
 * A list is left to features/select.js, and a rich-text editor to features/editors.js.
 * @param {Element} field
 * @param {string} value
 * @returns {{type?: boolean, list?: boolean, rich?: boolean, relays?: boolean}}
 */
export function prepareForValue(field, value) {
  requireEnabled(field);
  if (field instanceof HTMLSelectElement) {
    return { list: true };
  }
  requireWritable(field);
  requireFit(field, value);
  focusElement(field);
  if (isSetWithoutTyping(field)) {
    field.value = value;
    dispatchInputAndChange(field);
    return {};
  }
  if (!isInputOrTextarea(field)) {
    return { rich: true };
  }
  valuesBeforeInput.set(field, field.value);
  field.select(); // The new text replaces the selection.
  return { type: true, relays: field.matches(EDITOR_TEXTAREA) };
}

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement & {type: "range" | "color" | "date"}}
 */
function isSetWithoutTyping(field) {
  return field instanceof HTMLInputElement && (field.type === "range" || field.type in FORMAT_OF_TYPE);
}

/**
 * Fails if a field cannot take a value. It changes nothing, so it may run before the user is asked.
 * @param {Element} field
 * @param {string} value
 */
export function requireFit(field, value) {
  if (isSetWithoutTyping(field)) {
    requireSettable(field, value);
  } else if (!(field instanceof HTMLSelectElement)) {
    requireTypable(field, value);
  }
}

/**
 * Whether requireFit would let any one line of text pass, so that Go need not ask.
 * @param {Element} field
 */
export function takesAnyLine(field) {
  return takesText(field) && !field.matches('input[type="number"], [maxlength]');
}

/**
 * Fails if typing could not give a field exactly this value.
 * @param {Element} field
 * @param {string} value
 */
function requireTypable(field, value) {
  if (field.matches('[contenteditable="false"]') && !takesText(field)) {
    throw new Failure("disabled", `${previewOf(field)} is read-only. Look for a button that starts editing.`);
  }
  if (!takesText(field)) {
    throw new Failure("bad_argument", `${previewOf(field)} takes no value.`, "clickOrUpload");
  }
  if (field.matches('input[type="number"]') && Number.isNaN(Number(value))) {
    throw new Failure("bad_argument", "this field takes a number. Give one such as 12.5.");
  }
  if (field instanceof HTMLInputElement && /[\r\n]/.test(value)) {
    throw new Failure("bad_argument", "this field takes one line.", "pressEnterInstead");
  }
  const limit = Number(field.getAttribute("maxlength") ?? -1);
  if (limit >= 0 && value.length > limit) {
    throw new Failure("bad_argument", `this field takes ${limit} characters at most. Give a shorter value.`);
  }
}

/**
 * The browser silently corrects a value that does not fit an input, so the value is tried on a copy.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function requireSettable(input, value) {
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "value"]) {
    copy.setAttribute(name, input.getAttribute(name) ?? "");
  }
  copy.value = value;
  const isRange = input.type === "range";
  const accepted = isRange ? Number(copy.value) === Number(value) : copy.value.toLowerCase() === value.toLowerCase();
  if (!accepted) {
    const format = isRange ? rangeFormat(input) : FORMAT_OF_TYPE[input.type];
    throw new Failure("bad_argument", `this ${input.type} field does not take that value. Give ${format}.`);
  }
}

/** @param {HTMLInputElement} slider */
function rangeFormat({ min, max, step }) {
  return `a number from ${min || 0} to ${max || 100} in steps of ${step || 1}`;
}

/**
 * What became of a field that was filled.
 * @typedef {object} FieldCheck
 * @property {boolean} same whether it has the wanted value
 * @property {boolean} ignored whether the input had no effect
 * @property {string} holds its value, unless that is a secret
 */

/**
 * Compares a field's value with the one that it was given, and tells the page that the value is complete.
 * @param {Element} field
 * @param {string} wanted
 * @returns {FieldCheck | undefined}
 */
export function checkField(field, wanted) {
  if (field instanceof HTMLSelectElement) {
    const option = findOption(field, wanted);
    return option && { same: option.selected, ignored: true, holds: field.value };
  }
  const { value } = /** @type {HTMLInputElement} */ (field);
  const ignored = value === valuesBeforeInput.get(field);
  // The browser would send this only when the focus leaves, and leaving would close a list of suggestions.
  if (!ignored) {
    dispatchChange(field);
  }
  // A textarea holds every line break as a line feed.
  const same = value === wanted.replace(/\r\n?/g, "\n");
  return { same, ignored, holds: isSecret(field) ? "" : truncate(value, 200) };
}
