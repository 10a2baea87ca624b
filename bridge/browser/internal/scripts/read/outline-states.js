// The end of an outline's line, such as ` [required] value="Ada"`. Every part begins with a space.

import { isChecked, isDisabled } from "../aria/states.js";
import { normalize, truncate } from "../dom/text.js";
import { isCodeEditor } from "../dom/widgets.js";
import { askEditor, codeOf } from "./code-editors.js";
import { isSecret } from "./secrets.js";

const VALUE_LIMIT = 2000;
const HREF_LIMIT = 150;

/** The input types whose role does not tell a client what kind of value to give. */
const SPECIAL_INPUT_TYPE = /^(file|date|time|datetime-local|month|week|color)$/;

/**
 * @param {string} name
 * @param {boolean} isSet
 */
export function flag(name, isSet) {
  return isSet ? ` [${name}]` : "";
}

/** @param {string} value */
export function valueState(value) {
  const missing = flag(`${value.length - VALUE_LIMIT} more characters`, value.length > VALUE_LIMIT);
  return value ? `${missing} value=${JSON.stringify(truncate(value, VALUE_LIMIT))}` : "";
}

/**
 * @param {Element} element
 * @param {string} role
 */
export function statesOf(element, role) {
  if (role === "heading") {
    // HTML-AAM #el-h1-h6 takes the level from the tag. WAI-ARIA #heading makes 2 the fallback.
    const level = Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2;
    return ` [level=${level}]`;
  }
  return commonStates(element) + (role === "link" ? hrefState(element) : fieldStates(element));
}

/** @param {Element} element */
function commonStates(element) {
  let states = flag("checked", isChecked(element));
  for (const state of ["expanded", "selected", "pressed", "invalid"]) {
    states += flag(state, element.getAttribute(`aria-${state}`) === "true");
  }
  states += flag("collapsed", element.getAttribute("aria-expanded") === "false");
  if (element.localName === "summary") {
    states += element.parentElement?.hasAttribute("open") ? " [expanded]" : " [collapsed]";
  }
  return states;
}

/** @param {Element} link */
function hrefState(link) {
  const href = link.getAttribute("href");
  return href && href !== "#" ? ` href=${JSON.stringify(truncate(normalize(href), HREF_LIMIT))}` : "";
}

/** @param {Element} element */
function fieldStates(element) {
  let states = flag("disabled", isDisabled(element));
  const editor = isCodeEditor(element) ? askEditor(element) : undefined;
  states += flag("readonly", editor?.readOnly ?? element.hasAttribute("readonly"));
  states += flag("required", element.hasAttribute("required"));
  if (element instanceof HTMLInputElement && SPECIAL_INPUT_TYPE.test(element.type)) {
    states += ` [type=${element.type}]`;
  }
  return states + (isSecret(element) ? " [secret]" : valueState(displayedValue(element)));
}

/**
 * The value that a person reads in a field. The caller must leave out secrets.
 * @param {Element} element
 */
export function displayedValue(element) {
  if (isCodeEditor(element)) {
    return codeOf(element);
  }
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => normalize(option.label)).join(", ");
  }
  if (element instanceof HTMLTextAreaElement) {
    return element.value;
  }
  if (!(element instanceof HTMLInputElement)) {
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? "";
  }
  if (element.files) {
    return [...element.files].map((file) => file.name).join(", ");
  }
  return /^(checkbox|radio|button|submit|reset|image)$/.test(element.type) ? "" : element.value;
}
