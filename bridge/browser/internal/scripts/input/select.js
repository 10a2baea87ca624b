// Finding an option of a <select>. features/select.js chooses it.

import { normalize } from "../dom/text.js";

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
