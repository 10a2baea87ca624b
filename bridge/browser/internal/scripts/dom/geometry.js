// Points and rectangles, in CSS pixels from the top left corner of the viewport.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Rect */

/**
 * The part that two rectangles share. If there is none, its width or height is negative.
 * @param {Rect} first
 * @param {Rect} second
 * @returns {Rect}
 */
export function intersect(first, second) {
  return {
    left: Math.max(first.left, second.left),
    top: Math.max(first.top, second.top),
    right: Math.min(first.right, second.right),
    bottom: Math.min(first.bottom, second.bottom),
  };
}

/**
 * Whether a rectangle is large enough for a person to see something in it.
 * @param {Rect} rect
 */
export function hasVisibleSize(rect) {
  return rect.right - rect.left > 1 && rect.bottom - rect.top > 2;
}

/** @returns {Rect} */
export function viewportRect() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/**
 * @param {DOMRect} box
 * @returns {Point}
 */
export function centreOf(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/**
 * Where the top left corner of a frame's content lies in this document, and how much CSS scales the frame.
 * @param {Element} frame
 */
export function frameContentOrigin(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const layoutWidth = /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const scale = box.width / layoutWidth || 1;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    scale,
  };
}
