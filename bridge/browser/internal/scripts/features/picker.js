// The methods that let the user point at an element.

import { controlAround } from "../aria/roles.js";
import { idOf } from "../dom/ids.js";
import { addOverlay, OVERLAY_LABEL_STYLE } from "../dom/overlay.js";
import { elementAt } from "../dom/tree.js";

/** @typedef {{id: number, cancelled: boolean}} Choice The id is 0 if nothing was picked. */

const HIGHLIGHT_STYLE = "border: 2px solid #2563eb; background: #2563eb22; border-radius: 3px; display: none";
const BANNER_STYLE = "top: 12px; max-width: 80vw; padding: 10px 16px; border-radius: 10px; background: #1e293b";
const PICKER_EVENTS = ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup", "click", "keydown"];

/** @type {Picker | undefined} */
let activePicker;

/** @param {MouseEvent} event */
function elementUnder({ clientX, clientY }) {
  const hit = elementAt(clientX, clientY);
  return controlAround(hit) ?? hit;
}

/** Highlights the element under the mouse until the user clicks or presses Escape. The page sees neither. */
class Picker {
  #listeners = new AbortController();
  #highlight = addOverlay(HIGHLIGHT_STYLE);
  #banner;
  #timer;
  #resolve;

  /**
   * @param {string} banner
   * @param {number} timeout
   * @param {(choice: Choice) => void} resolve
   */
  constructor(banner, timeout, resolve) {
    this.#resolve = resolve;
    this.#banner = banner ? addOverlay(`${OVERLAY_LABEL_STYLE}; ${BANNER_STYLE}`, banner) : null;
    this.#timer = setTimeout(() => this.end(null), timeout);
    for (const type of PICKER_EVENTS) {
      addEventListener(type, (event) => this.#onEvent(event), { capture: true, signal: this.#listeners.signal });
    }
  }

  /**
   * @param {Element | null} picked
   * @param {boolean} [cancelled] whether the user has declined to pick
   */
  end(picked, cancelled = false) {
    this.#listeners.abort();
    clearTimeout(this.#timer);
    this.#highlight.remove();
    this.#banner?.remove();
    activePicker = undefined;
    this.#resolve({ id: picked ? idOf(picked) : 0, cancelled });
  }

  /** @param {Event} event */
  #onEvent(event) {
    if (!event.isTrusted || (event instanceof KeyboardEvent && event.key !== "Escape")) {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!(event instanceof MouseEvent)) {
      this.end(null, true);
    } else if (event.type === "click") {
      this.end(elementUnder(event));
    } else {
      this.#moveHighlight(elementUnder(event));
    }
  }

  /** @param {Element | null} element */
  #moveHighlight(element) {
    if (!element) {
      return;
    }
    const box = element.getBoundingClientRect();
    const { style } = this.#highlight;
    style.display = "block";
    style.left = `${box.x}px`;
    style.top = `${box.y}px`;
    style.width = `${box.width}px`;
    style.height = `${box.height}px`;
  }
}

/**
 * Waits for the user to pick an element.
 * @param {{banner: string, timeout: number}} request
 * @returns {Promise<Choice>}
 */
export function pick({ banner, timeout }) {
  cancelPick();
  return new Promise((resolve) => {
    activePicker = new Picker(banner, timeout, resolve);
  });
}

export function cancelPick() {
  activePicker?.end(null);
}
