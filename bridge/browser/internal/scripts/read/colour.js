// Reading, blending and comparing colours.

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Colour Alpha is 0 to 1, the rest 0 to 255. */

/** Two colours look the same if no channel differs by this much. */
const LEAST_VISIBLE_DIFFERENCE = 16;

/** @type {Map<string, Colour>} */
const parsed = new Map();

/**
 * @param {string} css a computed colour
 * @returns {Colour}
 */
export function parseColour(css) {
  let colour = parsed.get(css);
  if (!colour) {
    colour = parseRGB(css) ?? parseByPainting(css);
    parsed.set(css, colour);
  }
  return colour;
}

/**
 * @param {string} css
 * @returns {Colour | null}
 */
function parseRGB(css) {
  const numbers = /^rgba?\(/.test(css) && css.match(/[\d.]+/g);
  if (!numbers) {
    return null;
  }
  const [red, green, blue, alpha = 1] = numbers.map(Number);
  return [red, green, blue, alpha];
}

/**
 * Converts a colour of any colour space, such as oklch, by painting one pixel with it.
 * @param {string} css
 * @returns {Colour}
 */
function parseByPainting(css) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/** @param {Colour} colour */
export function alphaOf(colour) {
  return colour[3];
}

/**
 * The colour that results from painting one colour over an opaque one.
 * @param {Colour} top
 * @param {Colour} bottom
 * @returns {Colour}
 */
export function blend(top, bottom) {
  const alpha = alphaOf(top);
  if (alpha === 0) {
    return bottom;
  }
  const mix = (/** @type {number} */ channel) => top[channel] * alpha + bottom[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/**
 * Whether a person could tell text of one colour from its background.
 * @param {Colour} foreground
 * @param {Colour} background
 */
export function contrasts(foreground, background) {
  const alpha = alphaOf(foreground);
  return [0, 1, 2].some(
    (channel) => Math.abs(foreground[channel] - background[channel]) * alpha >= LEAST_VISIBLE_DIFFERENCE,
  );
}

/**
 * The colour that Chrome paints behind a page that sets no background.
 * @returns {Colour}
 */
export function canvasColour() {
  const meta = document.querySelector('meta[name="color-scheme"]')?.getAttribute("content") ?? "";
  const schemes = `${getComputedStyle(document.documentElement).colorScheme} ${meta}`;
  const isDark =
    schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return isDark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}
