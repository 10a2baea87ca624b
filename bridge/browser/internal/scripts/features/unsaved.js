// The method that tells whether loading a page again could lose somebody's input.

import { focusedElement, queryDeep } from "../dom/tree.js";
import { CODE_EDITOR, isCodeEditor } from "../dom/widgets.js";
import { CODE_LINE } from "../read/code-editors.js";

/** @param {HTMLSelectElement} select */
function hasOtherChoice(select) {
  // With no option marked in the markup, the browser chooses by a rule of its own, so a copy is asked.
  const form = document.createElement("form");
  const copy = form.appendChild(/** @type {HTMLSelectElement} */ (select.cloneNode(true)));
  form.reset();
  return [...select.options].some((option, index) => option.selected !== copy.options[index].selected);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function hasOtherValue(field) {
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
    return field.checked !== field.defaultChecked;
  }
  if (field.matches(":read-only:not([type=file])") || !field.value) {
    return field.value === "" && field.defaultValue !== "";
  }
  // Some libraries copy each value into the default. The browser marks a field as edited once the focus has left it.
  return field.value !== field.defaultValue || field === focusedElement() || field.matches(":user-valid, :user-invalid");
}

/** @param {Element} field */
function isEdited(field) {
  if (field instanceof HTMLSelectElement) {
    return hasOtherChoice(field);
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    return hasOtherValue(field);
  }
  // An editor has no default to compare with.
  if (isCodeEditor(field)) {
    return [...field.querySelectorAll(CODE_LINE)].some((line) => /[^\s\u200b]/.test(line.textContent ?? ""));
  }
  return field instanceof HTMLElement && field.isContentEditable && field.innerText.trim() !== "";
}

/**
 * What a page has put into its fields by itself does not count, so somebody must have used it.
 * @param {{touched: boolean}} request touched is set if an agent has
 */
export function hasEditedFields({ touched }) {
  const used = touched || navigator.userActivation.hasBeenActive;
  return used && queryDeep(`input, textarea, select, [contenteditable], ${CODE_EDITOR}`).some(isEdited);
}
