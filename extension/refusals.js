// While a tab shows a security warning or another extension's frame, the browser refuses every command for it, and
// also to detach. It still pauses the tab's requests, so the user's own pages would never load.

import { setMenusAside } from "./menus.js";

const POLL_MS = 20;
const MAX_POLLS = 200;
const MAX_DETACH_ATTEMPTS = 10;

/** @param {unknown} error that of a command */
export function isRefusedByWarning(error) {
  return String(error).includes("Cannot attach to this target");
}

/**
 * Detaches from a tab, even if another extension's frame is in the way.
 * @param {number} tabId
 * @returns {Promise<boolean>} false if a warning is in the way
 */
export async function detachPastMenus(tabId) {
  for (let attempt = 0; attempt < MAX_DETACH_ATTEMPTS; attempt++) {
    const refusal = await chrome.debugger.detach({ tabId }).then(() => "", String);
    if (isRefusedByWarning(refusal)) return false;
    // The browser refuses in the same words if there is nothing to detach from.
    if (!refusal.includes("chrome-extension:") || !(await isAttached(tabId))) break;
    await setMenusAside(tabId, attempt > 0).catch(() => {});
  }
  return true;
}

/** @param {number} tabId */
async function isAttached(tabId) {
  return (await chrome.debugger.getTargets()).some((target) => target.tabId === tabId && target.attached);
}

/**
 * Loads the page that the user has chosen at a warning by way of a blank one, where the debugger works again.
 * The browser shows its warning once more, unless the user has dismissed it.
 * @param {number} tabId
 * @param {import("./paused.js").PausedPage} page
 */
export async function loadFromBlank(tabId, { url, frameId }) {
  const isMainFrame = (await chrome.debugger.getTargets()).some((target) => target.tabId === tabId && target.id === frameId);
  if (!isMainFrame) return;
  let tab = await chrome.tabs.update(tabId, { url: "about:blank" });
  for (let polls = 0; polls < MAX_POLLS && tab?.url !== "about:blank"; polls++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    tab = await chrome.tabs.get(tabId);
  }
  await chrome.tabs.update(tabId, { url });
}
