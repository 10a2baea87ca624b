// The methods for a dropdown that the page draws itself. They only look: Go clicks and types as a user would.

import { Failure } from "../dom/failure.js";
import { elementOf, idOf } from "../dom/ids.js";
import { normalize, truncate } from "../dom/text.js";
import { nextChange } from "../dom/waits.js";
import { libraryDropdownOf } from "../dom/widgets.js";
import { requireEnabled } from "../input/actionability.js";
import { approvedElement } from "../input/approved.js";
import { dropdownOf, isShown, shownLists } from "../input/dropdown-kinds.js";
import { previewOf } from "../read/describe.js";

/** @typedef {import("../input/approved.js").Approved} Approved */
/** @typedef {import("../input/dropdown-kinds.js").Choice} Choice */

const LABEL_LIMIT = 200;

/** @type {WeakMap<Element, Set<Element>>} */
const otherListsOf = new WeakMap();

/**
 * The lines that an option shows. One that is not rendered, as in a closed list, gives those of its markup.
 * @param {Element} element
 */
function linesOf(element) {
  if (element instanceof HTMLInputElement) {
    return [element.value];
  }
  if (element instanceof HTMLOptionElement) {
    return [element.label];
  }
  const hasText = element instanceof HTMLElement && isShown(element);
  return (hasText ? element.innerText : element.textContent).split("\n");
}

/** @param {Choice} choice */
function describeChoice({ element, value, disabled, caption, remover }) {
  const lines = linesOf(element).map(normalize).filter(Boolean);
  return {
    id: idOf(element),
    label: truncate(lines.join(" ") || normalize(element.ariaLabel ?? ""), LABEL_LIMIT),
    title: truncate(lines[0] ?? "", LABEL_LIMIT),
    value,
    disabled,
    caption,
    removerId: remover ? idOf(remover) : 0,
  };
}

/**
 * Checks that a dropdown is the approved one and can be used, and notes which lists are not its own.
 * @param {{bound: Approved}} request
 */
export function prepareDropdown({ bound }) {
  const control = approvedElement(bound);
  requireEnabled(control);
  if (libraryDropdownOf(control)?.matches(".disabled, .select2-container--disabled")) {
    throw new Failure("disabled", `${previewOf(control)} is disabled. Do what the page asks for first.`);
  }
  otherListsOf.set(control, new Set(shownLists()));
}

/**
 * Tells what a dropdown offers and holds. With wait, it first gives the page a moment to change.
 * @param {{id: number, wait: boolean}} request
 */
export async function lookAtDropdown({ id, wait }) {
  if (wait) {
    await nextChange();
  }
  const control = elementOf(id);
  const { opener, search, options, chosen, ...flags } = dropdownOf(control, otherListsOf.get(control) ?? new Set());
  return {
    ...flags,
    openerId: idOf(opener),
    searchId: search ? idOf(search) : 0,
    query: search instanceof HTMLInputElement ? search.value : "",
    options: options.map(describeChoice),
    chosen: chosen.map(describeChoice).filter(({ label }) => label),
  };
}
