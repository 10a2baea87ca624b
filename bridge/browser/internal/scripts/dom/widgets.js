// Recognising the controls that libraries build out of many elements: code editors and dropdowns.

import { closestMatch } from "./tree.js";

/** The element that stands for an editor: Monaco, CodeMirror 5, CodeMirror 6 and Ace. */
export const CODE_EDITOR =
  ".monaco-editor[data-uri], .CodeMirror:has(> .CodeMirror-scroll), .cm-scroller > .cm-content, " +
  ".ace_editor:not(.ace_autocomplete):has(> textarea)";

/** The element, mostly a hidden one, that takes the keys for an editor. */
const CODE_INPUT =
  ".native-edit-context, textarea.inputarea, .CodeMirror > div > textarea, .CodeMirror-code[contenteditable], " +
  ".ace_text-input";

/** The hidden input of an editor that is none of those. */
export const EDITOR_TEXTAREA = '[role="code"] textarea';

const COMBOBOX = '[role="combobox"], [role="listbox"], [aria-haspopup="listbox"]';
/** A suggestion of these starts a search, so choosing one would do more than fill the field. */
const SEARCH_FIELD = 'textarea, [name="q"], [type="search"], [enterkeyhint="search"], [role="search"] *, search *, [list]';

/** @param {Element} element */
export function isCodeEditor(element) {
  return element.matches(CODE_EDITOR);
}

/**
 * The code editor that an element is, or is part of. A field of its own in there, such as a find box, is no part.
 * @param {Element} element
 */
export function codeEditorOf(element) {
  const isOwnField = element.matches("input, textarea") && !element.matches(`${CODE_INPUT}, .ime-text-area`);
  return isOwnField ? null : closestMatch(element, CODE_EDITOR);
}

/**
 * The code editor that a field is part of, or that has taken its place. Any other field stands for itself.
 * @param {Element} field
 */
export function editorFor(field) {
  const next = field.nextElementSibling;
  const isReplaced = next && isCodeEditor(next) && field.matches("textarea") && !field.checkVisibility();
  return isReplaced ? next : (codeEditorOf(field) ?? field);
}

/**
 * The code editor that an element takes the keys for.
 * @param {Element} element
 */
export function codeEditorOfInput(element) {
  return element.matches(CODE_INPUT) ? codeEditorOf(element) : null;
}

/**
 * The element that must have the focus for keys to reach a control.
 * @param {Element} control
 */
export function keyTargetOf(control) {
  return (isCodeEditor(control) && control.querySelector(CODE_INPUT)) || control;
}

/**
 * The name of a code editor that has none of its own, or "" for any other element.
 * @param {Element} element
 */
export function codeEditorName(element) {
  if (!isCodeEditor(element)) {
    return "";
  }
  // Ace labels its input with the place of the cursor.
  const inputLabel = element.matches(".ace_editor") ? "" : keyTargetOf(element).ariaLabel;
  const replaced = element.previousElementSibling;
  const label = replaced instanceof HTMLTextAreaElement ? replaced.labels[0]?.textContent : "";
  return inputLabel || label || "Code editor";
}

/**
 * CodeMirror 6 has its line numbers beside the editor's element. They are no part of the page's text.
 * @param {Element} element
 */
export function isLineNumbers(element) {
  return element.matches(".cm-gutters");
}

/**
 * The outermost element of the Select2, Fomantic or React Select dropdown that an element belongs to.
 * @param {Element} element
 */
export function libraryDropdownOf(element) {
  if (element.matches(".select2-hidden-accessible")) {
    return element.nextElementSibling;
  }
  return closestMatch(element, '.select2-container, .ui.dropdown, :has(> [id^="react-select"][id$="-live-region"])');
}

/**
 * The ARIA combobox or listbox that an element is, or is part of.
 * @param {Element} element
 */
export function comboboxOf(element) {
  return closestMatch(element, COMBOBOX);
}

/**
 * Says how a control gets its value, if that is not as for a plain field. A "dropdown" takes only its options.
 * A field with "suggestions" takes any text.
 * @param {Element} control
 * @returns {"code" | "dropdown" | "suggestions" | ""}
 */
export function widgetOf(control) {
  if (isCodeEditor(control)) {
    return "code";
  }
  if (control.matches("select:not(.select2-hidden-accessible, .ui.dropdown > *)")) {
    return "";
  }
  if (libraryDropdownOf(control)) {
    return "dropdown";
  }
  if (!comboboxOf(control) || control.matches(SEARCH_FIELD)) {
    return "";
  }
  if (!control.matches(":read-write")) {
    return "dropdown";
  }
  return control.matches("input") ? "suggestions" : "";
}
