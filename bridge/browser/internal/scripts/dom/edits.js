// Tells the search index when a page's text may have changed. It stops observing at the first change, so a page that
// changes all the time costs nothing until it is read again.

import { allRoots } from "./tree.js";

/** @type {MutationObserverInit} */
const TEXT_MUTATIONS = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden", "open"],
};

/** Typing changes no node, and neither does the arrival of a frame or a style sheet. */
const TEXT_EVENTS = ["input", "load"];

let edition = 0;
/** @type {Promise<void> | null} */
let nextEdit = null;

/** @param {() => void} onEdit called once */
function observeOneEdit(onEdit) {
  const listeners = new AbortController();
  const observer = new MutationObserver(finish);
  function finish() {
    observer.disconnect();
    listeners.abort();
    onEdit();
  }
  for (const root of allRoots()) {
    observer.observe(root, TEXT_MUTATIONS);
    for (const type of TEXT_EVENTS) {
      root.addEventListener(type, finish, { capture: true, signal: listeners.signal });
    }
  }
}

/** Returns a version number for the page as it is now. The next edit raises it. */
export function currentEdition() {
  nextEdit ??= new Promise((resolve) => {
    observeOneEdit(() => {
      edition++;
      nextEdit = null;
      resolve();
    });
  });
  return edition;
}

/**
 * Resolves once the page is no longer the edition that was read.
 * @param {{read: number}} request
 */
export function untilEdited({ read }) {
  return read === edition ? nextEdit : null;
}
