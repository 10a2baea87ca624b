// What a person could see. Text that they could not see is a way to give an AI client orders behind their back.

import { hasVisibleSize, intersect } from "../dom/geometry.js";
import { Redrawn } from "../dom/slices.js";
import { parentOf } from "../dom/tree.js";
import { Backdrops } from "./backdrops.js";
import { clipOf, contentClipOf, pageArea, positionedClipOf } from "./clipping.js";
import { alphaOf, blend, canvasColour, contrasts, parseColour } from "./colour.js";

/** @typedef {import("../dom/geometry.js").Rect} Rect */
/** @typedef {import("./colour.js").Colour} Colour */
/** @typedef {"visible" | "clipped" | "invisible"} TextKind */

/**
 * How an element is rendered, with the effect of its ancestors worked in.
 * @typedef {object} View
 * @property {Element} element
 * @property {View | null} parent
 * @property {CSSStyleDeclaration} style
 * @property {string} display a copy of style.display, which is slow to read
 * @property {number} opacity
 * @property {Colour} background
 * @property {Rect} clip where the element can be seen, if need be by scrolling
 * @property {Rect} contentClip the same for its content
 * @property {Rect} positionedClip the same for its absolutely positioned content
 * @property {boolean} [hasPointerCursor] kept here by the outline, once it has looked
 * @property {Node[]} [clickableLabels] likewise
 */

const LEAST_VISIBLE_OPACITY = 0.1;
const LEAST_READABLE_HEIGHT = 4;

/** A walk offers to pause after so many nodes. An offer takes a step for each level of the tree. */
const NODES_BETWEEN_PAUSES = 200;

/** A transparent element with an animation that is shorter than this is taken to be fading in. */
const LONGEST_FADE_MS = 3000;

/** @param {Element} element */
function isFadingIn(element) {
  return element.getAnimations().some(({ playState, effect }) => {
    return playState === "running" && Number(effect?.getComputedTiming().endTime) < LONGEST_FADE_MS;
  });
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function ownOpacity(element, style) {
  if (/opacity\(0(\.0\d*)?\)/.test(style.filter)) {
    return 0;
  }
  const opacity = Number(style.opacity);
  return opacity < LEAST_VISIBLE_OPACITY && isFadingIn(element) ? 1 : opacity;
}

/**
 * @param {View} view
 * @returns {Colour}
 */
function textColourOf({ element, style, opacity }) {
  const [red, green, blue, alpha] = parseColour(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  return [red, green, blue, alpha * opacity];
}

/**
 * Whether a background is painted in the shape of the text, as in a heading with a gradient.
 * @param {View | null} view
 * @returns {boolean}
 */
function hasTextShapedBackground(view) {
  if (!view) {
    return false;
  }
  const { backgroundClip, backgroundImage } = view.style;
  return (backgroundClip === "text" && backgroundImage !== "none") || hasTextShapedBackground(view.parent);
}

/** @param {View} view */
function isPainted(view) {
  return view.opacity >= LEAST_VISIBLE_OPACITY && view.style.visibility === "visible";
}

/**
 * Whether an element's own box can be seen.
 * @param {View} view
 */
export function isBoxVisible(view) {
  return isPainted(view) && hasVisibleSize(intersect(view.element.getBoundingClientRect(), view.clip));
}

/** Works out what is visible. It keeps measurements, so the page must not run meanwhile, except during its pause(). */
export class Visibility {
  /** @type {Map<Element, View | null>} */
  #views = new Map();
  #range = document.createRange();
  #backdrops = new Backdrops();
  #page = pageArea();
  #canvasColour = canvasColour();
  #nodesWalked = 0;
  #hasPaused = false;
  /** A control's text is classified for its line, and straight afterwards for its name. */
  #lastText = /** @type {Node | null} */ (null);
  /** @type {TextKind} */
  #lastTextKind = "invisible";

  /**
   * Counts the next node of a walk, and tells whether it is time to call pause().
   * @param {Node} next
   */
  isPauseDue(next) {
    if (this.#hasPaused && !next.isConnected) {
      throw new Redrawn();
    }
    this.#nodesWalked++;
    return this.#nodesWalked % NODES_BETWEEN_PAUSES === 0;
  }

  /**
   * Offers to let the page run. That may scroll or restyle it, so the walk's place is then measured again.
   * @param {View | null} place the view whose children are being walked, if any
   * @param {Node} next the child that it has come to
   * @returns {import("../dom/slices.js").Walk<void>}
   */
  *pause(place, next) {
    const pageHasRun = yield;
    if (!pageHasRun) {
      return;
    }
    if (!next.isConnected) {
      throw new Redrawn();
    }
    this.#hasPaused = true;
    this.#views.clear();
    this.#lastText = null;
    this.#page = pageArea();
    this.#backdrops.measureAgain();
    this.#measureAgain(place);
  }

  /** @param {View | null} view one that is brought up to date, with all its ancestors */
  #measureAgain(view) {
    if (view) {
      this.#measureAgain(view.parent);
      Object.assign(view, this.childView(view.parent, view.element) ?? { opacity: 0 });
    }
  }

  /**
   * The view of any element, or null if it is not rendered.
   * @param {Element} element
   * @returns {View | null}
   */
  viewOf(element) {
    let view = this.#views.get(element);
    if (view === undefined) {
      const parent = parentOf(element);
      const parentView = parent && this.viewOf(parent);
      view = parent && !parentView ? null : this.childView(parentView, element);
      this.#views.set(element, view);
    }
    return view;
  }

  /**
   * Like viewOf, but faster for a walk down the tree, which has the parent's view at hand.
   * @param {View | null} parent
   * @param {Element} element
   * @returns {View | null}
   */
  childView(parent, element) {
    const style = getComputedStyle(element);
    const { display } = style;
    // An element outside the flat tree, such as a child that no slot takes, has an empty style.
    if (display === "none" || display === "" || style.contentVisibility === "hidden") {
      return null;
    }
    const clip = clipOf(element, style, parent, this.#page);
    const contentClip = contentClipOf(element, style, parent, clip);
    return {
      element,
      parent,
      style,
      display,
      opacity: ownOpacity(element, style) * (parent?.opacity ?? 1),
      background: blend(parseColour(style.backgroundColor), parent?.background ?? this.#canvasColour),
      clip,
      contentClip,
      positionedClip: positionedClipOf(style, parent, clip, contentClip),
    };
  }

  /**
   * Tells whether a text node can be seen. It is "clipped" if it is painted, but outside the visible area, as text
   * for screen readers is.
   * @param {Node} text
   * @param {View} view the view of its parent
   */
  classifyText(text, view) {
    if (text !== this.#lastText) {
      this.#lastTextKind = this.#measureText(text, view);
      this.#lastText = text;
    }
    return this.#lastTextKind;
  }

  /**
   * @param {Node} text
   * @param {View} view
   * @returns {TextKind}
   */
  #measureText(text, view) {
    if (!isPainted(view)) {
      return "invisible";
    }
    this.#range.selectNodeContents(text);
    const box = this.#range.getBoundingClientRect();
    if (box.height < LEAST_READABLE_HEIGHT || box.width < 1) {
      return "invisible";
    }
    if (!hasVisibleSize(intersect(box, view.contentClip))) {
      return "clipped";
    }
    const colour = textColourOf(view);
    if (alphaOf(colour) < LEAST_VISIBLE_OPACITY) {
      return hasTextShapedBackground(view) ? "visible" : "invisible";
    }
    const standsOut = contrasts(colour, view.background) || this.#backdrops.liesUnder(view.element, box, colour);
    return standsOut ? "visible" : "invisible";
  }
}
