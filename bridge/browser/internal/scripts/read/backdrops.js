// Text can have the colour of its ancestors' background and still be visible, because a picture or another layer lies
// under it. A white heading on a photograph is the usual case.

import { centreOf } from "../dom/geometry.js";
import { closest, contains, parentOf } from "../dom/tree.js";
import { alphaOf, contrasts, parseColour } from "./colour.js";

/** @typedef {import("./colour.js").Colour} Colour */
/** @typedef {{element: Element, box: DOMRect, style: CSSStyleDeclaration, isMedia: boolean}} Layer */

/** A background colour that is more transparent than this does not count as a layer. */
const LEAST_LAYER_ALPHA = 0.3;

/**
 * @param {CSSStyleDeclaration} style
 * @param {Colour} textColour
 */
function hasContrastingBackground(style, textColour) {
  const background = parseColour(style.backgroundColor);
  return (
    style.backgroundImage !== "none" || (alphaOf(background) > LEAST_LAYER_ALPHA && contrasts(textColour, background))
  );
}

/**
 * Whether an element has a background image, or a pseudo-element that serves as a contrasting background.
 * @param {Element} element
 * @param {Colour} textColour
 */
function paintsBackdrop(element, textColour) {
  if (getComputedStyle(element).backgroundImage !== "none") {
    return true;
  }
  return ["::before", "::after"].some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    return style.content !== "none" && style.position === "absolute" && hasContrastingBackground(style, textColour);
  });
}

/**
 * Every element of the document that paints a picture or a background.
 * @returns {Layer[]}
 */
function findLayers() {
  const layers = [];
  for (const element of document.querySelectorAll("*")) {
    const style = getComputedStyle(element);
    const isMedia = /^(img|video|canvas|svg)$/.test(element.localName);
    if (isMedia || style.backgroundImage !== "none" || backgroundAlpha(style) > LEAST_LAYER_ALPHA) {
      layers.push({ element, box: element.getBoundingClientRect(), style, isMedia });
    }
  }
  return layers;
}

/** @param {CSSStyleDeclaration} style */
function backgroundAlpha(style) {
  return alphaOf(parseColour(style.backgroundColor));
}

/** Looks for backdrops. It keeps measurements, so it must measure again after the page has run. */
export class Backdrops {
  /**
   * Listing the layers is slow and seldom needed, so it is done on first use.
   * @type {Layer[] | undefined}
   */
  #layers;

  measureAgain() {
    for (const layer of this.#layers ?? []) {
      layer.box = layer.element.getBoundingClientRect();
    }
  }

  /**
   * Whether something that contrasts with a piece of text lies under it.
   * @param {Element} parent the text's parent
   * @param {DOMRect} textBox
   * @param {Colour} textColour
   */
  liesUnder(parent, textBox, textColour) {
    // Nothing shows through the nearest opaque ancestor.
    const opaque = closest(parent, (element) => backgroundAlpha(getComputedStyle(element)) === 1);
    for (let element = /** @type {Element | null} */ (parent); element; element = parentOf(element)) {
      if (paintsBackdrop(element, textColour)) {
        return true;
      }
      if (element === opaque) {
        break;
      }
    }

    this.#layers ??= findLayers();
    const { x, y } = centreOf(textBox);
    return this.#layers.some(({ element, box, style, isMedia }) => {
      const overlaps = x > box.left && x < box.right && y > box.top && y < box.bottom;
      if (!overlaps || !(isMedia || hasContrastingBackground(style, textColour)) || contains(element, parent)) {
        return false;
      }
      return !opaque || opaque === document.body || contains(opaque, element);
    });
  }
}
