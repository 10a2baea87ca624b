// Where an element can be seen, given what its ancestors clip. Anything that scrolling can bring into view counts.

import { hasVisibleSize, intersect, viewportRect } from "../dom/geometry.js";
import { bodyOrRoot, pageScroller } from "../dom/tree.js";

/** @typedef {import("../dom/geometry.js").Rect} Rect */
/** @typedef {import("./visibility.js").View} View */

/** @type {Rect} */
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

/** An element that is positioned this many pixels beyond the body was put there to hide it. */
const FAR_OFF_PAGE = 3000;

/** A box with "overflow: hidden" and sides of this length is taken for a scroll area that the page's script moves. */
const LEAST_SCROLLER_SIZE = 48;

/** The usual ways to write a clip-path that leaves nothing. */
const EMPTY_CLIP_PATH = /^(inset\((50|100)%|circle\(0(px|%)|polygon\((0px 0px,? ?)+\))/;

/**
 * All that scrolling can bring into a box.
 * @param {Element} scroller
 * @param {Rect} box
 * @param {CSSStyleDeclaration} style
 * @returns {Rect}
 */
function scrollableArea(scroller, box, style) {
  const width = Math.max(scroller.scrollWidth, box.right - box.left);
  const height = Math.max(scroller.scrollHeight, box.bottom - box.top);
  const left = (style.direction === "rtl" ? box.right - width : box.left) - scroller.scrollLeft;
  const top = (style.flexDirection === "column-reverse" ? box.bottom - height : box.top) - scroller.scrollTop;
  return { left, top, right: left + width, bottom: top + height };
}

/** All that scrolling can bring into the viewport. */
export function pageArea() {
  return scrollableArea(pageScroller(), viewportRect(), getComputedStyle(bodyOrRoot()));
}

/**
 * Whether the CSS property "clip" leaves nothing of an element.
 * @param {CSSStyleDeclaration} style
 */
function hasEmptyClipRect(style) {
  const edges = style.clip.match(/-?[\d.]+/g);
  if (edges?.length !== 4) {
    return false;
  }
  const [top, right, bottom, left] = edges.map(Number);
  return right - left <= 1 || bottom - top <= 1;
}

/**
 * The page grows to take in an element that is pushed far right or down, but nobody scrolls there.
 * @param {Element} element
 */
function isFarOffPage(element) {
  const body = (document.body ?? element).getBoundingClientRect();
  const box = element.getBoundingClientRect();
  return (
    box.left > Math.max(body.right, innerWidth) + FAR_OFF_PAGE ||
    box.top > Math.max(body.bottom, innerHeight) + FAR_OFF_PAGE
  );
}

/**
 * Where an element's own box can be seen.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {View | null} parent
 * @param {Rect} page what pageArea returned
 * @returns {Rect}
 */
export function clipOf(element, style, parent, page) {
  if (!parent) {
    return page;
  }
  if (EMPTY_CLIP_PATH.test(style.clipPath)) {
    return NOWHERE;
  }
  const { position } = style;
  if (position !== "absolute" && position !== "fixed") {
    return parent.contentClip;
  }
  if (hasEmptyClipRect(style)) {
    return NOWHERE;
  }
  // A fixed element has an offset parent only if an ancestor, such as a transformed one, contains it.
  if (position === "fixed" && !(/** @type {HTMLElement} */ (element).offsetParent)) {
    return viewportRect();
  }
  if (parent.positionedClip === page && isFarOffPage(element)) {
    return NOWHERE;
  }
  return parent.positionedClip;
}

/**
 * Where an element's content can be seen.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {View | null} parent
 * @param {Rect} clip what clipOf returned
 * @returns {Rect}
 */
export function contentClipOf(element, style, parent, clip) {
  // The root's overflow applies to the viewport, and so does the body's unless the root has its own.
  if (!parent || (element === document.body && parent.style.overflow === "visible")) {
    return clip;
  }
  // The shorthand is slow to read, so the usual case is told by one axis.
  const overflow = style.overflowY === "visible" ? "visible" : style.overflow;
  if (overflow.includes("visible") || style.display === "inline" || style.display === "contents") {
    return clip;
  }
  const box = element.getBoundingClientRect();
  const shown = intersect(box, clip);
  if (!hasVisibleSize(shown)) {
    return NOWHERE;
  }
  const isLarge = box.width >= LEAST_SCROLLER_SIZE && box.height >= LEAST_SCROLLER_SIZE;
  const scrolls = /auto|scroll/.test(overflow) || (overflow !== "clip" && isLarge);
  return scrolls ? scrollableArea(element, box, style) : shown;
}

/**
 * Where an element's absolutely positioned descendants can be seen. They escape its overflow unless it is their
 * containing block.
 * @param {CSSStyleDeclaration} style
 * @param {View | null} parent
 * @param {Rect} clip what clipOf returned
 * @param {Rect} contentClip what contentClipOf returned
 * @returns {Rect}
 */
export function positionedClipOf(style, parent, clip, contentClip) {
  if (!parent || parent.positionedClip === contentClip || clip === NOWHERE) {
    return contentClip;
  }
  const isContainingBlock =
    style.position !== "static" ||
    style.transform !== "none" ||
    /layout|paint|strict|content|transform/.test(style.contain + style.willChange);
  return isContainingBlock ? contentClip : parent.positionedClip;
}
