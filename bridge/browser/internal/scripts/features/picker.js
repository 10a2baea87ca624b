// The methods that let the user point at an element.

import { idOf } from "../dom/ids.js";
import { Picker } from "../dom/picker.js";

/** @typedef {{id: number, cancelled: boolean}} Choice The id is 0 if nothing was picked. */

/** @type {AbortController | undefined} */
let picking;

/**
 * Waits for the user to pick an element.
 * @param {{banner: string, timeout: number}} request
 * @returns {Promise<Choice>}
 */
export function pick({ banner, timeout }) {
  cancelPick();
  picking = new AbortController();
  const { signal } = picking;
  return new Promise((resolve) => {
    const picker = new Picker(banner, (picked) => resolve({ id: picked ? idOf(picked) : 0, cancelled: !picked }));
    const timer = setTimeout(cancelPick, timeout);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      picker.remove();
      resolve({ id: 0, cancelled: false });
    });
  });
}

export function cancelPick() {
  picking?.abort();
}
