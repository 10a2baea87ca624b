// What the recorder needs to know of a field: its value, what to call it, and how it got the focus.

import { labelsOf } from "../aria/names.js";
import { isChecked, takesText } from "../aria/states.js";
import { contains } from "../dom/tree.js";
import { rowTextsBefore } from "./locate.js";
import { FIELDS } from "./locator-queries.js";

/** The page's answer to a click or a key moves the focus within this time. */
const REACTION_TIME_MS = 2000;
/** A longer text in front of a field is no label. */
const LABEL_LIMIT = 40;

/** @param {Element} element */
export function isCheckboxOrRadio(element) {
  return element.matches('input[type="checkbox"], input[type="radio"]');
}

/**
 * The step that gives a field its present value.
 * @param {Element} field
 */
export function valueStep(field) {
  if (field instanceof HTMLSelectElement) {
    const choices = [...field.options].map((option) => option.label);
    return { do: "fill", value: field.selectedOptions[0]?.label ?? "", choices };
  }
  if (field.matches('input[type="file"]')) {
    return { do: "upload" };
  }
  const { value } = /** @type {HTMLInputElement} */ (field);
  return { do: "fill", value: isCheckboxOrRadio(field) ? String(isChecked(field)) : value };
}

/**
 * What to call a field that has no accessible name: the text in front of it, unless that is a button's or a link's,
 * or else what its markup calls it.
 * @param {Element} field
 */
export function titleOf(field) {
  const before = rowTextsBefore(field, [...document.querySelectorAll(FIELDS)]).at(-1) ?? "";
  const controls = [...(field.parentElement?.querySelectorAll("a, button") ?? [])];
  const isCaption = controls.some((control) => control.textContent?.trim() === before);
  const label = before.length < LABEL_LIMIT && /\p{L}/u.test(before) && !isCaption ? before : "";
  const identifier = field.getAttribute("name") || field.getAttribute("id") || field.classList[0] || "";
  return label || identifier.replaceAll(/(?<=\p{Ll})(?=\p{Lu})|[-_[\].]+/gu, " ").trim();
}

/** Knows which text field the page has given the focus to, as it does when a double click opens one for editing. */
export class FocusWatcher {
  /** @type {Element | null} */
  #given = null;
  /** @type {Element | null} */
  #pressed = null;
  #inputAt = -Infinity;

  /** @param {Element} element */
  notePress(element) {
    this.#pressed = element;
    this.#inputAt = performance.now();
  }

  /** @param {KeyboardEvent} event */
  noteKey({ key }) {
    this.#pressed = null;
    this.#inputAt = key === "Tab" ? -Infinity : performance.now();
  }

  /** @param {Element} focused */
  noteFocus(focused) {
    if (focused === this.#given) {
      return; // the window has got the keyboard back
    }
    const pressed = this.#pressed;
    const byUser = pressed && [focused, ...labelsOf(focused)].some((element) => contains(element, pressed));
    const isReaction = performance.now() - this.#inputAt < REACTION_TIME_MS;
    this.#given = takesText(focused) && isReaction && !byUser ? focused : null;
  }

  /** @param {Element} element */
  hasGivenFocus(element) {
    return element === this.#given && element.matches(":focus");
  }
}
