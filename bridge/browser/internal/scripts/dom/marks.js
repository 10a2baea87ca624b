// The frame, the label and the mark of a click, by which the user sees an agent at work.
// They are pseudo-elements of the root, from a style sheet of our own. So they are in no outline and no HTML,
// change no layout, take no clicks, and are not printed.

import { later } from "./waits.js";

const COLOUR = "#2563eb";
const FONT = "500 12px/22px system-ui, sans-serif";
const LABEL_PADDING = 24;
const PRESS_RADIUS = 14;
const PRESS_LIFE_MS = 700;

/** Drawing the frame paints the whole viewport again. A page that is left before it is this old is spared that. */
const YOUNGEST_FRAMED_PAGE_MS = 500;

/** What both pseudo-elements start from. */
const ABOVE_THE_PAGE = {
  all: "initial",
  position: "fixed",
  "z-index": "2147483647",
  "pointer-events": "none",
  "box-sizing": "border-box",
};

/** @param {string} label */
function frameStyle(label) {
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  canvas.font = FONT;
  const width = Math.ceil(canvas.measureText(label).width) + LABEL_PADDING;
  return {
    content: `"${CSS.escape(label)}"`,
    inset: "0",
    border: `2px solid ${COLOUR}b3`,
    background: `linear-gradient(${COLOUR}e6, ${COLOUR}e6) top / ${width}px 22px no-repeat`,
    color: "#fff",
    font: FONT,
    "text-align": "center",
    "white-space": "nowrap",
    overflow: "hidden",
  };
}

/** @param {{x: number, y: number}} point */
function pressStyle({ x, y }) {
  return {
    content: '""',
    left: `${x - PRESS_RADIUS}px`,
    top: `${y - PRESS_RADIUS}px`,
    width: `${2 * PRESS_RADIUS}px`,
    height: `${2 * PRESS_RADIUS}px`,
    border: `2px solid ${COLOUR}`,
    "border-radius": "50%",
    background: `${COLOUR}33`,
  };
}

/** One of the root's two pseudo-elements. */
class PseudoElement {
  #style;
  #name;

  /**
   * @param {CSSStyleSheet} sheet
   * @param {"::before" | "::after"} name
   */
  constructor(sheet, name) {
    this.#name = name;
    this.#style = /** @type {CSSStyleRule} */ (sheet.cssRules[sheet.insertRule(`:root${name} {}`)]).style;
  }

  /** @param {Record<string, string>} properties */
  draw(properties) {
    const root = document.documentElement;
    const isThePages = this.#style.length === 0 && root && getComputedStyle(root, this.#name).content !== "none";
    if (isThePages) {
      return;
    }
    for (const [name, value] of Object.entries({ ...ABOVE_THE_PAGE, ...properties })) {
      this.#style.setProperty(name, value, "important");
    }
  }

  erase() {
    this.#style.cssText = "";
  }
}

export class Marks {
  #sheet = new CSSStyleSheet({ media: "screen" });
  #frame = new PseudoElement(this.#sheet, "::before");
  #press = new PseudoElement(this.#sheet, "::after");
  #label = "";
  #cancelFrame = () => {};
  #cancelErasing = () => {};

  /** @param {string} label with none, no frame is drawn */
  show(label) {
    if (label && label !== this.#label) {
      this.#label = label;
      this.#drawFrame();
    }
    this.setHidden(false);
    if (!document.adoptedStyleSheets.includes(this.#sheet)) {
      document.adoptedStyleSheets.push(this.#sheet);
    }
  }

  /** @param {{x: number, y: number}} point */
  showPress(point) {
    this.#press.draw(pressStyle(point));
    this.#cancelErasing();
    this.#cancelErasing = later(PRESS_LIFE_MS, () => this.#press.erase());
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    this.#sheet.disabled = hidden;
  }

  remove() {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }

  #drawFrame() {
    const waitMs = YOUNGEST_FRAMED_PAGE_MS - performance.now();
    this.#cancelFrame();
    if (waitMs > 0) {
      this.#cancelFrame = later(Math.ceil(waitMs), () => this.#drawFrame());
    } else {
      this.#frame.draw(frameStyle(this.#label));
    }
  }
}
