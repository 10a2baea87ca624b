// The methods that choose options of a <select>.

import { Failure } from "../dom/failure.js";
import { elementOf, idOf } from "../dom/ids.js";
import { normalize, truncate } from "../dom/text.js";
import { focusedElement } from "../dom/tree.js";
import { requireEnabled } from "../input/actionability.js";
import { approvedElement } from "../input/approved.js";
import { dispatchInputAndChange } from "../input/events.js";
import { observeInput } from "../input/observer.js";
import { findOption } from "../input/select.js";
import { previewOf } from "../read/describe.js";

/** @typedef {import("../input/approved.js").Approved} Approved */

/** How many options a failure lists. */
const LISTED_OPTIONS = 30;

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
 * @param {{id: number, value: string}} request the value may be a label too
 * @returns {string} the key that Go must press, or ""
 */
export function prepareSelect({ id, value }) {
  const select = /** @type {HTMLSelectElement} */ (elementOf(id));
  const option = requireOption(select, value);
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

/**
 * Starts observing, and finds the options of a <select> that are to be its only chosen ones. It changes nothing.
 * @param {{bound: Approved, values: string[]}} request
 * @returns {number[]} their ids
 */
export function findOptions({ bound, values }) {
  const select = approvedElement(bound);
  if (!(select instanceof HTMLSelectElement) || !select.multiple) {
    throw new Failure("bad_argument", `${previewOf(select)} takes one value. Give one, without a list.`);
  }
  requireEnabled(select);
  observeInput(select);
  return values.map((value) => idOf(requireOption(select, value)));
}

/**
 * Chooses these options of a <select> and no others. Tells what it holds once the page has reacted.
 * @param {{id: number, optionIds: number[]}} request
 */
export async function selectOptions({ id, optionIds }) {
  const select = /** @type {HTMLSelectElement} */ (elementOf(id));
  const wanted = new Set(optionIds.map((optionId) => /** @type {HTMLOptionElement} */ (elementOf(optionId))));
  select.focus();
  for (const option of select.options) {
    option.selected = wanted.has(option);
  }
  const values = () => JSON.stringify([...select.selectedOptions].map((option) => option.value));
  const expected = values();
  dispatchInputAndChange(select);
  await new Promise((resolve) => setTimeout(resolve));
  return { same: values() === expected, holds: [...select.selectedOptions].map((option) => normalize(option.label)) };
}
