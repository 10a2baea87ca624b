// What Tabwarden draws over a page for the user.

const OVERLAY_STYLE =
  "all: initial; position: fixed; z-index: 2147483647; pointer-events: none; box-sizing: border-box";

/** The style of an overlay with a centred line of white text. */
export const OVERLAY_LABEL_STYLE =
  "left: 50%; translate: -50%; box-shadow: 0 4px 16px #0006; color: #fff; font: 14px/1.4 system-ui, sans-serif";

/**
 * Adds an element that lies above the page and lets the mouse through.
 * @param {string} style
 * @param {string} [text]
 */
export function addOverlay(style, text = "") {
  const element = document.createElement("div");
  element.style.cssText = `${OVERLAY_STYLE}; ${style}`;
  element.textContent = text;
  document.documentElement.append(element);
  return element;
}
