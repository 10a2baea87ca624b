// Letting the user point at an element without the page learning of it.

import { controlAround } from "../aria/roles.js";
import { addOverlay, OVERLAY_LABEL_STYLE } from "./overlay.js";
import { elementAt } from "./tree.js";

const HIGHLIGHT_STYLE = "border: 2px solid #2563eb; background: #2563eb22; border-radius: 3px; display: none";
const BANNER_STYLE = "top: 12px; max-width: 80vw; padding: 10px 16px; border-radius: 10px; background: #1e293b";
const MOUSE_EVENTS = ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup"];
const CLICK_EVENTS = ["click", "dblclick", "auxclick", "contextmenu"];

/** A pick ends this long after its click, so that the rest of a double click does not reach the page. */
const DOUBLE_CLICK_MS = 400;

/** @param {MouseEvent} event */
function elementUnder({ clientX, clientY }) {
  const hit = elementAt(clientX, clientY);
  return controlAround(hit) ?? hit;
}

/** Highlights the element under the mouse until the user clicks or presses Escape. The page sees neither. */
export class Picker {
  #listeners = new AbortController();
  #highlight = addOverlay(HIGHLIGHT_STYLE);
  #banner;
  #onEnd;
  /** @type {Element | null} */
  #picked = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string} banner with none, only the highlight is shown
   * @param {(picked: Element | null) => void} onEnd gets null for Escape
   */
  constructor(banner, onEnd) {
    this.#onEnd = onEnd;
    this.#banner = banner ? addOverlay(`${OVERLAY_LABEL_STYLE}; ${BANNER_STYLE}`, banner) : null;
    for (const type of [...MOUSE_EVENTS, ...CLICK_EVENTS, "keydown"]) {
      addEventListener(type, (event) => this.#onEvent(event), { capture: true, signal: this.#listeners.signal });
    }
  }

  /** Gives the mouse back to the page, and reports nothing. */
  remove() {
    this.#listeners.abort();
    clearTimeout(this.#timer);
    this.#highlight.remove();
    this.#banner?.remove();
  }

  #end() {
    this.remove();
    this.#onEnd(this.#picked);
  }

  /** @param {Event} event */
  #onEvent(event) {
    if (!event.isTrusted || (event instanceof KeyboardEvent && event.key !== "Escape")) {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!(event instanceof MouseEvent)) {
      this.#end();
    } else if (event.type === "click") {
      this.#picked ??= elementUnder(event);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#end(), DOUBLE_CLICK_MS);
    } else if (!this.#picked) {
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
