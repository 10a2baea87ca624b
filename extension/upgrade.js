// An upgraded app rewrites the extension's folder, but the browser goes on running the old worker.

import { STAMP } from "./stamp.js";

/**
 * Reports whether the extension's folder holds other code than that which is running.
 * @returns {Promise<boolean>}
 */
export async function isReplaced() {
  try {
    const response = await fetch(chrome.runtime.getURL("stamp.js"), { cache: "no-store" });
    return !(await response.text()).includes(`"${STAMP}"`);
  } catch {
    return false; // the folder is gone, and the running code is all there is
  }
}
