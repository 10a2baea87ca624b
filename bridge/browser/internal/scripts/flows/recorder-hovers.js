// Noticing what shows only because the mouse is over something: a menu, or the buttons of a row.

import { controlAround } from "../aria/roles.js";
import { closest, closestMatch, contains, queryDeep } from "../dom/tree.js";
import { ROWS } from "./locate.js";

const WATCHED = `${ROWS}, a, button, input, select, [role], [onclick], [tabindex]`;
const VISIBILITY = { opacityProperty: true, visibilityProperty: true };

/** How often the page is looked at while the mouse moves, and how long after it has arrived a menu may still open. */
const SCAN_INTERVAL_MS = 100;
const OPENING_TIME_MS = 1000;
/** What shows this soon after a click or a key is the answer to that. */
const REACTION_TIME_MS = 400;
/** A menu that lies elsewhere in the document is at most this many pixels from what opened it. */
const MENU_DISTANCE = 40;

/**
 * @param {Element} one
 * @param {Element} other
 */
function areClose(one, other) {
  const first = one.getBoundingClientRect();
  const second = other.getBoundingClientRect();
  const across = Math.max(first.left - second.right, second.left - first.right);
  const down = Math.max(first.top - second.bottom, second.top - first.bottom);
  return Math.max(across, down) <= MENU_DISTANCE;
}

/**
 * The first element in a row that has a text of its own, and is not inside one of some others.
 * @param {Element} row
 * @param {Element[]} others
 */
function titleOf(row, others) {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, textContent } = walker.currentNode;
    if (parent?.checkVisibility() && textContent?.trim() && !others.some((other) => contains(other, parent))) {
      return parent;
    }
  }
  return row;
}

export class HoverWatcher {
  /** @type {Set<Element>} */
  #shown = new Set();
  /** @type {Set<Node>} the documents and shadow roots that the last look reached */
  #roots = new Set();
  /** @type {WeakMap<Element, Element>} what the mouse must be over for each element to show */
  #openers = new WeakMap();
  /** @type {Element | null} */
  #hovered = null;
  #arrivedAt = -Infinity;
  #inputAt = -Infinity;

  /** @param {AbortSignal} signal ends the watch */
  constructor(signal) {
    this.#look();
    const timer = setInterval(() => {
      if (performance.now() - Math.max(this.#arrivedAt, this.#inputAt) < OPENING_TIME_MS) {
        this.#scan();
      }
    }, SCAN_INTERVAL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Element} element the one that the mouse has come over */
  noteArrival(element) {
    this.#hovered = controlAround(element) ?? element;
    this.#arrivedAt = performance.now();
  }

  /** Call it for each click and key. */
  noteInput() {
    this.#inputAt = performance.now();
  }

  /**
   * Returns what the mouse must pass over, in order, for an element to show. Each is returned only once.
   * @param {Element} element
   * @returns {Element[]}
   */
  takeOpeners(element) {
    this.#scan();
    const revealed = closest(element, (candidate) => this.#openers.has(candidate));
    const opener = revealed && this.#openers.get(revealed);
    if (!revealed || !opener?.isConnected) {
      return [];
    }
    for (const shown of this.#shown) {
      if (this.#openers.get(shown) === opener) {
        this.#openers.delete(shown);
      }
    }
    this.#openers.delete(revealed);
    return [...this.takeOpeners(opener), opener];
  }

  /** Notes what shows now, and returns what has begun to. A closed shadow root that is found late may have shown all along. */
  #look() {
    const all = queryDeep(WATCHED);
    const shown = all.filter((element) => element.checkVisibility(VISIBILITY));
    const revealed = shown.filter((element) => {
      const root = element.getRootNode();
      const foundLate = root instanceof ShadowRoot && root.mode === "closed" && !this.#roots.has(root);
      return !foundLate && !this.#shown.has(element);
    });
    this.#shown = new Set(shown);
    this.#roots = new Set(all.map((element) => element.getRootNode()));
    return revealed;
  }

  #scan() {
    const before = this.#shown;
    const revealed = this.#look();
    const isByHover = this.#arrivedAt - this.#inputAt > 0 && performance.now() - this.#inputAt > REACTION_TIME_MS;
    const opener = isByHover ? this.#openerOf(revealed, before) : null;
    for (const element of revealed) {
      if (opener) {
        this.#openers.set(element, opener);
      } else {
        this.#openers.delete(element);
      }
    }
  }

  /**
   * @param {Element[]} revealed what has just begun to show
   * @param {Set<Element>} before what showed until then
   */
  #openerOf(revealed, before) {
    const hovered = this.#hovered;
    if (!hovered || hovered.matches("html, body")) {
      return null;
    }
    const row = closestMatch(hovered, ROWS);
    if (row && before.has(row) && revealed.some((element) => closestMatch(element, ROWS) === row)) {
      return titleOf(row, revealed); // anywhere in the row will do, and its text tells it from the others
    }
    const isOutside = !revealed.some((element) => contains(element, hovered));
    return isOutside && revealed.some((element) => areClose(element, hovered)) ? hovered : null;
  }
}
