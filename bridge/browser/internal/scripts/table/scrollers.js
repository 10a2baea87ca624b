// The areas that move a grid's rows and columns into view.

import { closest, contains, pageScroller, parentOf } from "../dom/tree.js";
import { nextPaint } from "../dom/waits.js";

/** A grid that never stops changing is read as it is after this many paints. */
const MOST_PAINTS = 8;

/**
 * How far the user can scroll an element.
 * @param {Element} element
 * @param {"x" | "y"} axis
 */
function rangeOf(element, axis) {
  const range = axis === "x" ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  return range > 1 && /auto|scroll/.test(getComputedStyle(element).getPropertyValue(`overflow-${axis}`)) ? range : 0;
}

/**
 * The area in a table that scrolls furthest, or else the nearest around it. One that holds the rows comes before
 * one that only stands in for a scroll bar.
 * @param {Element[]} containers the table first, and then what lies between it and its rows
 * @param {Element} row
 * @param {"x" | "y"} axis
 * @returns {Element}
 */
export function findScroller(containers, row, axis) {
  const inside = containers.filter((element) => rangeOf(element, axis));
  inside.sort((first, second) => rangeOf(second, axis) - rangeOf(first, axis));
  const around = closest(parentOf(containers[0]), (element) => rangeOf(element, axis));
  const outside = around === document.body && document.body.clientHeight > innerHeight ? null : around;
  return inside.find((element) => contains(element, row)) ?? inside[0] ?? outside ?? pageScroller();
}

/**
 * The top and the bottom of what a scroller shows, in the viewport.
 * @param {Element} scroller
 */
export function windowOf(scroller) {
  const top = scroller === pageScroller() ? 0 : scroller.getBoundingClientRect().top;
  return { top, bottom: top + scroller.clientHeight };
}

/**
 * The box that keeps room for all of a table's rows. It may be a wrapper that holds nothing but the table.
 * @param {Element} table
 */
export function extentOf(table) {
  const parent = parentOf(table);
  const isWrapper = parent?.childElementCount === 1 && parent !== document.body;
  return (isWrapper && parent.scrollHeight <= parent.clientHeight ? parent : table).getBoundingClientRect();
}

/**
 * Scrolls, and waits for the table to have drawn what that brings into view.
 * @param {Element} table
 * @param {Element} scroller
 * @param {{left?: number, top?: number}} position
 * @returns {Promise<boolean>} whether it moved
 */
export async function scrollAndSettle(table, scroller, position) {
  const { scrollLeft, scrollTop } = scroller;
  scroller.scrollTo({ ...position, behavior: "instant" });
  if (scroller.scrollLeft === scrollLeft && scroller.scrollTop === scrollTop) {
    return false;
  }
  let changed = true;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(table, { subtree: true, childList: true, characterData: true });
  for (let paints = 0; changed && paints < MOST_PAINTS; paints++) {
    changed = false;
    await nextPaint();
  }
  observer.disconnect();
  return true;
}
