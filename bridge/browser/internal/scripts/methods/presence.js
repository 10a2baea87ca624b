// The methods that show the user that an agent works in this document, and tell Go of the input here.

import { isInputOrTextarea } from "../aria/states.js";
import { Marks } from "../dom/marks.js";
import { later } from "../dom/waits.js";
import { noteTypedByUser, secretFields } from "../read/secrets.js";

/** Go repeats "showPresence" for as long as the task lasts. If it stays silent for this long, the app has gone. */
const HEARTBEAT_TIMEOUT_MS = 15_000;
/** Keys and the wheel are reported no more often than this. */
const REPORT_INTERVAL_MS = 50;

/** @type {Presence | undefined} */
let presence;

class Presence {
  marks = new Marks();
  #listeners = new AbortController();
  #binding = "";
  #handedOver = false;
  #cancelTimeout = () => {};
  #lastReport = -Infinity;
  /** Where the pointer was last pressed. */
  press = { x: 0, y: 0 };

  /** @param {{binding: string, label: string, handedOver: boolean}} request */
  renew({ binding, label, handedOver }) {
    this.#binding = binding;
    this.#handedOver = handedOver;
    this.marks.show(label);
    this.#cancelTimeout();
    this.#cancelTimeout = later(HEARTBEAT_TIMEOUT_MS, endPresence);
    // A page that rewrites itself with document.open loses its listeners. Adding one twice does nothing.
    for (const type of ["keydown", "pointerdown", "wheel", "input"]) {
      addEventListener(type, this, { capture: true, passive: true, signal: this.#listeners.signal });
    }
  }

  end() {
    this.#cancelTimeout();
    this.#listeners.abort();
    this.marks.remove();
  }

  /** @param {Event} event */
  handleEvent(event) {
    if (event.type === "input") {
      this.#onEdit(event);
    } else if (event.isTrusted && event instanceof PointerEvent) {
      this.press = { x: event.clientX, y: event.clientY };
      this.#report({ input: event.type });
    } else if (event.isTrusted && event.timeStamp - this.#lastReport > REPORT_INTERVAL_MS) {
      this.#lastReport = event.timeStamp;
      this.#report({ input: event.type });
    }
  }

  /**
   * A password manager's edit counts too, although its event is not trusted.
   * @param {Event} event
   */
  #onEdit(event) {
    const [field] = event.composedPath();
    if (this.#handedOver && field instanceof Element && isInputOrTextarea(field)) {
      noteTypedByUser(field);
      this.#report({ secrets: secretFields() });
    }
  }

  /** @param {object} report */
  #report(report) {
    Reflect.get(globalThis, this.#binding)?.(JSON.stringify(report));
  }
}

/**
 * Starts to mark and to report, or keeps that going. Reports are passed, as JSON, to the CDP binding of that name.
 * @param {{binding: string, label: string, handedOver: boolean}} request with no label, no frame is drawn
 */
export function showPresence(request) {
  presence ??= new Presence();
  presence.renew(request);
}

export function endPresence() {
  presence?.end();
  presence = undefined;
}

/** Marks the latest press, which Go knows to be an agent's. */
export function markPress() {
  presence?.marks.showPress(presence.press);
}

/** @param {boolean} hidden */
export function setMarksHidden(hidden) {
  presence?.marks.setHidden(hidden);
}
