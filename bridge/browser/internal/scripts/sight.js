// What a person could see. Text that they could not is a way to give an agent orders behind their back.

import { backdropTest, blend, blendsIn, canvasColour, colourOf } from "./colour.js";
import { parentOf } from "./nodes.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

/**
 * How an element is shown, given its ancestors.
 * @typedef {object} View
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {number} opacity
 * @property {Area} bounds where the element can be seen, if need be by scrolling
 * @property {Area} reach the same for its content
 * @property {Area} anchored the same for absolutely positioned content
 * @property {import("./colour.js").Colour} paper
 * @property {View | null} parent
 * @property {boolean} [pointer] whether the cursor is a hand
 */

/** @type {Area} */
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const FAINTEST = 0.1;
const FAR = 3000;
// A clipping box this large is taken for a scroll area that the page's own script moves.
const SCROLLER = 48;

/**
 * @param {Area} a
 * @param {Area} b
 * @returns {Area}
 */
export function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Area} area */
export function roomy(area) {
  return area.right - area.left > 1 && area.bottom - area.top > 2;
}

/** @returns {Area} */
export function viewport() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/**
 * All that scrolling can bring into a box.
 * @param {Element} scroller
 * @param {Area} box
 * @param {CSSStyleDeclaration} style
 * @returns {Area}
 */
function scrollArea(scroller, box, style) {
  const width = Math.max(scroller.scrollWidth, box.right - box.left);
  const height = Math.max(scroller.scrollHeight, box.bottom - box.top);
  const left = (style.direction === "rtl" ? box.right - width : box.left) - scroller.scrollLeft;
  const top = (style.flexDirection === "column-reverse" ? box.bottom - height : box.top) - scroller.scrollTop;
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * Whether absolutely positioned content is placed in this box.
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 */
function anchors(style, position) {
  return position !== "static" || style.transform !== "none" || /layout|paint|strict|content|transform/.test(style.contain + style.willChange);
}

/** @param {Element} element */
function fading(element) {
  return element.getAnimations().some((a) => a.playState === "running" && Number(a.effect?.getComputedTiming().endTime) < 3000);
}

/** One look at the page. It keeps measurements, so it must not outlive a change. */
export class Sight {
  /** @type {Map<Element, View | null>} */
  #views = new Map();
  #range = document.createRange();
  #hasBackdrop = backdropTest();
  #page = scrollArea(document.scrollingElement ?? document.documentElement, viewport(), getComputedStyle(document.body ?? document.documentElement));

  /**
   * The view of any element, or null if it is not drawn at all.
   * @param {Element} element
   * @returns {View | null}
   */
  of(element) {
    let view = this.#views.get(element);
    if (view === undefined) {
      const parent = parentOf(element);
      const outer = parent && this.of(parent);
      view = parent && !outer ? null : this.inside(outer, element);
      this.#views.set(element, view);
    }
    return view;
  }

  /**
   * The view of a child, or null if it is not drawn at all.
   * @param {View | null} parent
   * @param {Element} element
   * @returns {View | null}
   */
  inside(parent, element) {
    const style = getComputedStyle(element);
    const { display, position } = style;
    if (display === "none" || display === "" || style.contentVisibility === "hidden") return null;
    let opacity = Number(style.opacity);
    if (opacity < FAINTEST && fading(element)) opacity = 1;
    if (/opacity\(0(\.0\d*)?\)/.test(style.filter)) opacity = 0;
    const bounds = this.#bounds(parent, element, style, position);
    // The root's overflow is the viewport's, and so is the body's unless the root has its own.
    const scrollsPage = !parent || (element === document.body && parent.style.overflow === "visible");
    const reach = scrollsPage ? bounds : this.#reach(element, style, display, bounds);
    return {
      element,
      style,
      display,
      parent,
      opacity: opacity * (parent?.opacity ?? 1),
      bounds,
      reach,
      anchored: parent && parent.anchored !== reach && bounds !== NOWHERE && !anchors(style, position) ? parent.anchored : reach,
      paper: blend(colourOf(style.backgroundColor), parent?.paper ?? canvasColour()),
    };
  }

  /**
   * @param {View | null} parent
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {string} position
   * @returns {Area}
   */
  #bounds(parent, element, style, position) {
    if (!parent) return this.#page;
    if (/^(inset\((50|100)%|circle\(0(px|%)|polygon\((0px 0px,? ?)+\))/.test(style.clipPath)) return NOWHERE;
    if (position !== "absolute" && position !== "fixed") return parent.reach;
    const clip = style.clip.match(/-?[\d.]+/g)?.map(Number);
    if (clip?.length === 4 && (clip[1] - clip[3] <= 1 || clip[2] - clip[0] <= 1)) return NOWHERE;
    if (position === "fixed" && !(/** @type {HTMLElement} */ (element).offsetParent)) return viewport();
    if (parent.anchored !== this.#page) return parent.anchored;
    // The page grows to take in what is pushed far right or down, but nobody scrolls there.
    const body = (document.body ?? element).getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const far = box.left > Math.max(body.right, innerWidth) + FAR || box.top > Math.max(body.bottom, innerHeight) + FAR;
    return far ? NOWHERE : this.#page;
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {string} display
   * @param {Area} bounds
   * @returns {Area}
   */
  #reach(element, style, display, bounds) {
    const overflow = style.overflow;
    if (overflow === "visible" || display === "inline" || display === "contents") return bounds;
    const box = element.getBoundingClientRect();
    const shown = overlap(box, bounds);
    if (overflow.includes("visible")) return bounds;
    if (!roomy(shown)) return NOWHERE;
    const scrolls = /auto|scroll/.test(overflow) || (overflow !== "clip" && box.width >= SCROLLER && box.height >= SCROLLER);
    return scrolls ? scrollArea(element, box, style) : shown;
  }

  /**
   * Whether an element's own box can be seen.
   * @param {View} view
   */
  shows(view) {
    return view.opacity >= FAINTEST && view.style.visibility === "visible" && roomy(overlap(view.element.getBoundingClientRect(), view.bounds));
  }

  /**
   * Judges a text node: "seen"; "aside" if it is clipped or off the page, as labels for screen readers are; or "unseen".
   * @param {Node} text
   * @param {View} view of its parent
   */
  judge(text, view) {
    const { style } = view;
    if (view.opacity < FAINTEST || style.visibility !== "visible") return "unseen";
    this.#range.selectNodeContents(text);
    const box = this.#range.getBoundingClientRect();
    if (box.height < 4 || box.width < 1) return "unseen";
    if (!roomy(overlap(box, view.reach))) return "aside";
    const [red, green, blue, alpha] = colourOf(view.element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
    /** @type {import("./colour.js").Colour} */
    const ink = [red, green, blue, alpha * view.opacity];
    if (ink[3] < FAINTEST) return this.#paintedThroughText(view) ? "seen" : "unseen";
    return !blendsIn(ink, view.paper) || this.#hasBackdrop(view.element, box, ink) ? "seen" : "unseen";
  }

  /**
   * @param {View | null} view
   * @returns {boolean}
   */
  #paintedThroughText(view) {
    if (!view) return false;
    return (view.style.backgroundClip === "text" && view.style.backgroundImage !== "none") || this.#paintedThroughText(view.parent);
  }
}
