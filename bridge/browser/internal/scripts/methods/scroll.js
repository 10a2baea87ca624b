// The methods that scroll. Each waits for a paint, by which time the page has had its scroll event.

import { elementOf } from "../dom/ids.js";
import { elementAt, pageScroller, parentOf } from "../dom/tree.js";
import { nextPaint } from "../dom/waits.js";
import { observeInput } from "../input/observer.js";

/**
 * @param {Element} scroller
 * @param {number} dx
 * @param {number} dy
 * @returns {boolean} whether it moved
 */
function tryScroll(scroller, dx, dy) {
  const { scrollLeft, scrollTop } = scroller;
  scroller.scrollBy({ left: dx, top: dy, behavior: "instant" });
  return scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop;
}

/**
 * Scrolls the nearest area around an element that can move that way, as a mouse wheel would.
 * @param {Element | null} start
 * @param {number} dx
 * @param {number} dy
 * @returns {Element | null} the area that moved
 */
function scrollNearest(start, dx, dy) {
  for (let element = start; element; element = parentOf(element)) {
    if (/auto|scroll/.test(getComputedStyle(element).overflow) && tryScroll(element, dx, dy)) {
      return element;
    }
  }
  const page = pageScroller();
  return tryScroll(page, dx, dy) ? page : null;
}

/**
 * Scrolls by a distance, over an element or else over the middle of the viewport.
 * @param {{id: number, dx: number, dy: number}} request
 */
export async function scroll({ id, dx, dy }) {
  observeInput(null);
  const start = id ? elementOf(id) : elementAt(innerWidth / 2, innerHeight / 2);
  const moved = scrollNearest(start, dx, dy);
  const scroller = moved ?? pageScroller();
  await nextPaint();
  return { moved: moved !== null, scrollX: scroller.scrollLeft, scrollY: scroller.scrollTop };
}

/**
 * Scrolls an element, or else the page, to an offset.
 * @param {{id: number, x: number, y: number}} request
 */
export async function scrollAt({ id, x, y }) {
  observeInput(null);
  const scroller = id ? elementOf(id) : window;
  scroller.scrollTo({ left: x, top: y, behavior: "instant" });
  await nextPaint();
}

/**
 * Scrolls an element to the middle of the viewport.
 * @param {{id: number}} target
 */
export async function reveal({ id }) {
  elementOf(id).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  await nextPaint();
}
