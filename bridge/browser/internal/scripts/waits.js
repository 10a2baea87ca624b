// Waiting for the page, without a fixed sleep.

import { contentOf } from "./content.js";
import { tidy } from "./names.js";
import { closest } from "./nodes.js";

// Changes of style and inside shadow roots escape the observer, so the page is also looked at this often.
const GLANCE_MS = 100;

/**
 * Resolves when the document changes, or soon in any case.
 * @returns {Promise<void>}
 */
export function nextChange() {
  return new Promise((resolve) => {
    const observer = new MutationObserver(done);
    const timer = setTimeout(done, GLANCE_MS);
    function done() {
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    }
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** Resolves in a task of its own. After input, any but an urgent one would wait for the next frame. */
export const nextTask = () => scheduler.postTask(() => {}, { priority: "user-blocking" });

/**
 * Resolves once the page has been drawn anew. A frame out of sight is never drawn, hence the limit.
 * @returns {Promise<void>}
 */
export function nextPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, 300);
  });
}

/** @param {string[]} texts any one of which will do */
export function showsText(texts) {
  const shown = tidy(contentOf(document.documentElement, false).text);
  return texts.some((text) => shown.includes(tidy(text)));
}

/**
 * Scrolls the nearest area around an element that can move that way, as a wheel would, and waits until the page has seen it.
 * @param {Element | null} element
 * @param {number} dx
 * @param {number} dy
 */
export async function scrollAround(element, dx, dy) {
  const page = document.scrollingElement ?? document.documentElement;
  const moved = (/** @type {Element} */ area) => {
    const { scrollLeft, scrollTop } = area;
    area.scrollBy({ left: dx, top: dy, behavior: "instant" });
    return area.scrollLeft !== scrollLeft || area.scrollTop !== scrollTop;
  };
  const area = closest(element, (e) => /auto|scroll/.test(getComputedStyle(e).overflow) && moved(e)) ?? (moved(page) ? page : null);
  await nextPaint();
  return { moved: area !== null, scrollX: (area ?? page).scrollLeft, scrollY: (area ?? page).scrollTop };
}
