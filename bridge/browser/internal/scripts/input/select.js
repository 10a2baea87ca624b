// Choosing an option of a <select>.

import { Failure } from "../dom/failure.js";
import { normalize, truncate } from "../dom/text.js";
import { focusedElement } from "../dom/tree.js";
import { dispatchInputAndChange } from "./events.js";

/** How many options a failure lists. */
const LISTED_OPTIONS = 30;

/**
 * Finds an option by its value, else by its label, else by its label in any case.
 * @param {HTMLSelectElement} select
 * @param {string} wanted
 */
export function findOption(select, wanted) {
  const options = [...select.options];
  const label = normalize(wanted);
  return (
    options.find((option) => option.value === wanted) ??
    options.find((option) => normalize(option.label) === label) ??
    options.find((option) => normalize(option.label).toLowerCase() === label.toLowerCase())
  );
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} wanted
 */
function requireOption(select, wanted) {
  const option = findOption(select, wanted);
  if (!option) {
    const listed = [...select.options].slice(0, LISTED_OPTIONS);
    const choices = listed.map(({ label }) => JSON.stringify(truncate(normalize(label), 60)));
    if (select.options.length > LISTED_OPTIONS) {
      choices.push("…");
    }
    throw new Failure("not_found", `the list has no such option. Choose one of ${choices.join(", ")}.`);
  }
  if (option.matches(":disabled")) {
    throw new Failure("disabled", "that option is disabled. Choose another.");
  }
  return option;
}

/** @param {HTMLOptionElement} option */
function isSelectable(option) {
  return !option.matches(":disabled") && getComputedStyle(option).display !== "none";
}

/**
 * On macOS, and in a customisable select, an arrow key opens the list instead.
 * @param {HTMLSelectElement} select
 */
function arrowKeysChangeValue(select) {
  const isCustomisable = getComputedStyle(select).appearance === "base-select";
  return !select.multiple && !navigator.platform.startsWith("Mac") && !isCustomisable;
}

/**
 * Selects a neighbour of the wanted option, so that one arrow key reaches it and the page gets a trusted change event.
 * Where that cannot work, it selects the option itself.
 * @param {HTMLSelectElement} select
 * @param {string} wanted a value or a label
 * @returns {string} the key that Go must press, or ""
 */
export function prepareSelect(select, wanted) {
  const option = requireOption(select, wanted);
  if (option.selected && select.selectedOptions.length === 1) {
    return "";
  }
  const selectable = [...select.options].filter(isSelectable);
  const position = selectable.indexOf(option);
  select.focus();
  const canUseArrow =
    arrowKeysChangeValue(select) && position >= 0 && selectable.length > 1 && focusedElement() === select;
  if (!canUseArrow) {
    select.selectedIndex = option.index;
    dispatchInputAndChange(select);
    return "";
  }
  if (position === 0) {
    select.selectedIndex = selectable[1].index;
    return "ArrowUp";
  }
  select.selectedIndex = selectable[position - 1].index;
  return "ArrowDown";
}
