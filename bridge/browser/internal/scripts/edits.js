// Noticing that a page's text may have changed, at no cost while it has not.

import { roots } from "./nodes.js";

let editions = 0;
/** @type {Promise<void> | null} */
let nextEdit = null;

/** Returns a number that stands for the page as it is now. */
export function edition() {
  nextEdit ??= new Promise((resolve) => {
    const listening = new AbortController();
    const observer = new MutationObserver(edited);
    function edited() {
      observer.disconnect();
      listening.abort();
      editions++;
      nextEdit = null;
      resolve();
    }
    for (const root of roots()) {
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "style", "hidden", "open"] });
      // Typing, and the arrival of a frame or a style sheet, change no node.
      for (const type of ["input", "load"]) root.addEventListener(type, edited, { capture: true, signal: listening.signal });
    }
  });
  return editions;
}

/**
 * Resolves once the page is no longer the edition that was read.
 * @param {{read: number}} request
 */
export function untilEdited({ read }) {
  return read === editions ? nextEdit : null;
}
