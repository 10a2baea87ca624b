// The events that stand in for trusted input where CDP can send none.

/**
 * Tells the page that a field has a new value, as the browser does after a user's edit.
 * @param {Element} field
 */
export function dispatchInputAndChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  dispatchChange(field);
}

/** @param {Element} field */
export function dispatchChange(field) {
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
