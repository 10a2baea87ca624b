// Whether text stands out from what is behind it.

import { closest, holds, parentOf } from "./nodes.js";

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Colour */

/** @type {Map<string, Colour>} */
const parsedColours = new Map();

/**
 * Reads a computed colour of any colour space by painting it.
 * @param {string} css
 * @returns {Colour}
 */
export function colourOf(css) {
  let colour = parsedColours.get(css);
  if (colour) return colour;
  const numbers = /^rgba?\(/.test(css) && css.match(/[\d.]+/g)?.map(Number);
  if (numbers) {
    colour = [numbers[0], numbers[1], numbers[2], numbers[3] ?? 1];
  } else {
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
    colour = [red, green, blue, alpha / 255];
  }
  parsedColours.set(css, colour);
  return colour;
}

/**
 * @param {Colour} top
 * @param {Colour} bottom
 * @returns {Colour}
 */
export function blend(top, bottom) {
  const mix = (/** @type {number} */ i) => top[i] * top[3] + bottom[i] * (1 - top[3]);
  return top[3] === 0 ? bottom : [mix(0), mix(1), mix(2), 1];
}

/**
 * @param {Colour} ink
 * @param {Colour} paper
 */
export function blendsIn(ink, paper) {
  return [0, 1, 2].every((i) => Math.abs(ink[i] - paper[i]) * ink[3] < 16);
}

/** @returns {Colour} */
export function canvasColour() {
  const meta = document.querySelector('meta[name="color-scheme"]')?.getAttribute("content") ?? "";
  const scheme = `${getComputedStyle(document.documentElement).colorScheme} ${meta}`;
  const dark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Colour} ink
 */
function paintsOtherThan(style, ink) {
  const paint = colourOf(style.backgroundColor);
  return style.backgroundImage !== "none" || (paint[3] > 0.3 && !blendsIn(ink, paint));
}

/**
 * Returns a test for text that has the colour of its ancestors' background: does a picture or
 * another layer lie under it, as under the white heading on a photograph?
 * @returns {(element: Element, box: DOMRect, ink: Colour) => boolean}
 */
export function backdropTest() {
  /** @type {{element: Element, box: DOMRect, style: CSSStyleDeclaration, media: boolean}[] | undefined} */
  let layers;
  return (element, box, ink) => {
    const opaque = closest(element, (e) => colourOf(getComputedStyle(e).backgroundColor)[3] === 1);
    for (let e = /** @type {Element | null} */ (element); e; e = e === opaque ? null : parentOf(e)) {
      if (getComputedStyle(e).backgroundImage !== "none") return true;
      const pseudos = [getComputedStyle(e, "::before"), getComputedStyle(e, "::after")];
      if (pseudos.some((style) => style.content !== "none" && style.position === "absolute" && paintsOtherThan(style, ink))) return true;
    }
    layers ??= [...document.querySelectorAll("*")].flatMap((e) => {
      const style = getComputedStyle(e);
      const media = /^(img|video|canvas|svg)$/.test(e.localName);
      const painted = media || style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] > 0.3;
      return painted ? [{ element: e, box: e.getBoundingClientRect(), style, media }] : [];
    });
    const x = box.left + box.width / 2;
    const y = box.top + box.height / 2;
    return layers.some(
      (layer) =>
        x > layer.box.left &&
        x < layer.box.right &&
        y > layer.box.top &&
        y < layer.box.bottom &&
        (layer.media || paintsOtherThan(layer.style, ink)) &&
        !holds(layer.element, element) &&
        (!opaque || opaque === document.body || holds(opaque, layer.element)),
    );
  };
}
