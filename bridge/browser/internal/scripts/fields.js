// Readying a field for trusted input, and checking what it holds afterwards.

import { mustBeDrawn } from "./aim.js";
import { label } from "./describe.js";
import { capped, tidy } from "./names.js";
import { Failure, focusedElement, holds } from "./nodes.js";
import { isDisabled, isSecret, takesText } from "./roles.js";

/** @type {WeakMap<Element, string>} */
const heldBefore = new WeakMap();

/** @param {Element} field */
function heldBy(field) {
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field.value : /** @type {HTMLElement} */ (field).innerText;
}

/** @param {Element} element */
export function mustBeEnabled(element) {
  if (isDisabled(element)) throw new Failure("disabled", `${label(element)} is disabled. Do what the page asks for first.`);
}

/** @param {Element} field */
export function mustBeWritable(field) {
  if (field.hasAttribute("readonly")) throw new Failure("disabled", `${label(field)} is read-only. Click it to see whether it opens a picker.`);
}

/** @param {Element} element */
export function focusOn(element) {
  mustBeDrawn(element);
  /** @type {HTMLElement} */ (element).focus();
  const focused = focusedElement();
  if (focused === element || (takesText(focused) && holds(focused, element))) return;
  throw new Failure("covered", `${label(element)} does not take the focus; ${label(focused)} has it. Click the element, or close what is in front.`);
}

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} wanted a value or a label
 */
function findOption(select, wanted) {
  const options = [...select.options];
  return (
    options.find((o) => o.value === wanted) ??
    options.find((o) => tidy(o.label) === tidy(wanted)) ??
    options.find((o) => tidy(o.label).toLowerCase() === tidy(wanted).toLowerCase())
  );
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} wanted
 */
function optionFor(select, wanted) {
  const options = [...select.options];
  const option = findOption(select, wanted);
  if (!option) {
    const some = options.slice(0, 30).map((o) => JSON.stringify(capped(tidy(o.label), 60)));
    throw new Failure("not_found", `the list has no such option. Choose one of ${some.join(", ")}${options.length > 30 ? ", …" : ""}.`);
  }
  if (option.matches(":disabled")) throw new Failure("disabled", "that option is disabled. Choose another.");
  return option;
}

/**
 * Readies a list so that one arrow key picks the option, which gives the page a trusted change event.
 * Where that cannot work, it picks the option itself.
 * @param {HTMLSelectElement} select
 * @param {string} wanted
 * @returns {string} the key to press, if any
 */
function readySelect(select, wanted) {
  const option = optionFor(select, wanted);
  if (option.selected && select.selectedOptions.length === 1) return "";
  const usable = [...select.options].filter((o) => !o.matches(":disabled") && getComputedStyle(o).display !== "none");
  const at = usable.indexOf(option);
  select.focus();
  const arrowsPick = !select.multiple && !navigator.platform.startsWith("Mac") && getComputedStyle(select).appearance !== "base-select";
  if (arrowsPick && at >= 0 && usable.length > 1 && focusedElement() === select) {
    select.selectedIndex = usable[at ? at - 1 : 1].index;
    return at ? "ArrowDown" : "ArrowUp";
  }
  select.selectedIndex = option.index;
  announce(select);
  return "";
}

/**
 * Dates, colours and sliders cannot be typed in a way that works in every locale.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function setDirectly(input, value) {
  const before = input.value;
  input.value = value;
  if (input.type === "range" ? Number(input.value) !== Number(value) : input.value.toLowerCase() !== value.toLowerCase()) {
    input.value = before;
    const form = {
      range: `a number from ${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`,
      color: "#rrggbb",
      date: "YYYY-MM-DD",
      time: "HH:MM",
      month: "YYYY-MM",
      week: "YYYY-Www",
    }[input.type];
    throw new Failure("bad_argument", `this ${input.type} field does not take that value. Give ${form ?? "YYYY-MM-DDTHH:MM"}.`);
  }
  announce(input);
}

/**
 * Gets a field ready for a new value, and says what Go must send: text, one key, or nothing.
 * @param {Element} field
 * @param {string} value
 * @returns {{type?: boolean, key?: string}}
 */
export function readyField(field, value) {
  mustBeEnabled(field);
  if (field instanceof HTMLSelectElement) return { key: readySelect(field, value) };
  mustBeWritable(field);
  if (field instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|color|range)$/.test(field.type)) {
    focusOn(field);
    setDirectly(field, value);
    return {};
  }
  if (!takesText(field)) {
    throw new Failure("bad_argument", `${label(field)} takes no value.`, "clickOrUpload");
  }
  if (field.matches('input[type="number"]') && Number.isNaN(Number(value))) {
    throw new Failure("bad_argument", "this field takes a number. Give one such as 12.5.");
  }
  if (field instanceof HTMLInputElement && /[\r\n]/.test(value)) {
    throw new Failure("bad_argument", "this field takes one line.", "pressEnterInstead");
  }
  const limit = Number(field.getAttribute("maxlength") ?? -1);
  if (limit >= 0 && value.length > limit) throw new Failure("bad_argument", `this field takes ${limit} characters at most. Give a shorter value.`);
  focusOn(field);
  heldBefore.set(field, heldBy(field));
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  return { type: true };
}

/**
 * Compares what a field holds with what it was given, and tells the page that the value is complete.
 * @param {Element} field
 * @param {string} wanted
 * @returns {{same: boolean, ignored: boolean, holds: string} | undefined} holds is never a secret
 */
export function checkField(field, wanted) {
  if (field instanceof HTMLSelectElement) {
    const option = findOption(field, wanted);
    return option && { same: option.selected, ignored: true, holds: field.value };
  }
  const held = heldBy(field);
  const same = tidy(held) === tidy(wanted);
  // The browser would say so only when the focus leaves, and leaving would close a list of suggestions.
  if (field.matches("input, textarea") && held !== heldBefore.get(field)) field.dispatchEvent(new Event("change", { bubbles: true }));
  return { same, ignored: held === heldBefore.get(field), holds: isSecret(field) ? "" : capped(held, 200) };
}
