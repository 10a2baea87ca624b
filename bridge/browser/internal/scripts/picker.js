// Lets the user point at an element.

import { elementAt, idOf } from "./nodes.js";
import { controlAround } from "./roles.js";

/** @type {(() => void) | undefined} */
let endPick;

export function cancelPick() {
  endPick?.();
}

/**
 * @param {string} css
 * @param {string} [text]
 */
export function layer(css, text = "") {
  const element = document.createElement("div");
  element.style.cssText = `all: initial; position: fixed; z-index: 2147483647; pointer-events: none; box-sizing: border-box; ${css}`;
  element.textContent = text;
  document.documentElement.append(element);
  return element;
}

/**
 * Waits for the user's click, which the page never sees.
 * @param {{banner: string, timeout: number}} request
 * @returns {Promise<{id: number, cancelled: boolean}>} id is 0 if nothing was picked
 */
export function pick({ banner, timeout }) {
  cancelPick();
  const layers = [layer("border: 2px solid #2563eb; background: #2563eb22; border-radius: 3px; display: none")];
  if (banner) {
    const look = "top: 12px; left: 50%; translate: -50%; max-width: 80vw; padding: 10px 16px; border-radius: 10px; box-shadow: 0 4px 16px #0006";
    layers.push(layer(`${look}; background: #1e293b; color: #fff; font: 14px/1.4 system-ui, sans-serif`, banner));
  }
  const listening = new AbortController();
  const under = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const hit = elementAt(clientX, clientY);
    return controlAround(hit) ?? hit;
  };
  return new Promise((resolve) => {
    const timer = setTimeout(() => end(null, false), timeout);
    /**
     * @param {Element | null} element
     * @param {boolean} cancelled
     */
    function end(element, cancelled) {
      listening.abort();
      clearTimeout(timer);
      for (const added of layers) added.remove();
      endPick = undefined;
      resolve({ id: element ? idOf(element) : 0, cancelled });
    }
    endPick = () => end(null, false);
    /** @param {Event} event */
    function handle(event) {
      if (!event.isTrusted || (event instanceof KeyboardEvent && event.key !== "Escape")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!(event instanceof MouseEvent)) return end(null, true);
      if (event.type === "click") return end(under(event), false);
      const box = under(event)?.getBoundingClientRect();
      if (box) Object.assign(layers[0].style, { display: "block", left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    }
    for (const type of ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup", "click", "keydown"]) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
  });
}
