// The input observer follows one action: did the input arrive where it should, and what did the page do with it?

import { truncate } from "../dom/text.js";
import { closestMatch } from "../dom/tree.js";
import { nextTask } from "../dom/waits.js";
import { previewOf } from "../read/describe.js";
import { isSecret } from "../read/secrets.js";
import { ChangeTracker } from "./changes.js";
import { debounceTimeOf } from "./late-changes.js";
import { PRESS_EVENTS, PressGuard } from "./press-guard.js";

/** If Go never asks for the report, the page must not stay guarded against the user's own clicks. */
const LISTENER_TIMEOUT_MS = 3000;
/** How long changes are collected, for an action whose effect comes late. */
const CHANGES_TIMEOUT_MS = 15_000;

/** After a press on one of these, the browser carries on in a later task. */
const OPENS_SOMETHING = 'a[href], area[href], input[type="file"]';

/** @type {InputObserver | undefined} */
let current;

/**
 * Starts observing an action, and stops observing the one before.
 * @param {Element | null} target
 * @param {{press?: boolean}} [options] press is set if the action is a mouse press on the target
 */
export function observeInput(target, { press = false } = {}) {
  current?.stop();
  current = new InputObserver(target, press);
  return current;
}

/** The observer of the latest action, if there has been one in this document. */
export function currentObserver() {
  return current;
}

function takeAnimationFrameId() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id;
}

function takeTimerId() {
  const id = setTimeout(() => {});
  clearTimeout(id);
  return Number(id);
}

class InputObserver {
  #stopTimer = setTimeout(() => this.stop(), CHANGES_TIMEOUT_MS);
  #listeners = new AbortController();
  #signal = AbortSignal.any([this.#listeners.signal, AbortSignal.timeout(LISTENER_TIMEOUT_MS)]);
  /** @type {PressGuard | undefined} */
  #guard;
  #animationFrameIdAtStart = takeAnimationFrameId();
  /** @type {{timer: boolean, animationFrame: boolean} | undefined} */
  #scheduled;
  /** How long the field that was typed into may take to show suggestions. */
  #debounceMs = 0;
  #hasSettled = false;

  /** How often a mouse button has come up, or a key if the action is no press. */
  #releases = 0;
  #onRelease = () => {};

  /** Whether the action has begun something that the browser carries on in a later task. */
  #browserCarriesOn = false;
  /** Whether a download has started. CDP says so only once the server has answered. */
  #download = false;
  /** Says which field kept a form from being submitted. */
  #invalid = "";
  /** @type {{url: string, referrer: string} | undefined} */
  #diverted;

  /**
   * @param {Element | null} target
   * @param {boolean} press
   */
  constructor(target, press) {
    const options = { capture: true, signal: this.#signal };
    // This listener comes before the guard's, which may stop the event.
    addEventListener(press ? "mouseup" : "keyup", (event) => this.#onButtonOrKeyUp(event), options);
    if (press && target) {
      this.#guard = new PressGuard(target);
      for (const type of PRESS_EVENTS) {
        addEventListener(type, (event) => this.#onPressEvent(/** @type {MouseEvent} */ (event), target), options);
      }
    }
    addEventListener("input", (event) => this.#onInput(event), options);
    addEventListener("submit", () => this.#onSubmit(), options);
    addEventListener("formdata", () => this.#onSubmit(), options);
    addEventListener("invalid", (event) => this.#onInvalid(/** @type {HTMLInputElement} */ (event.target)), options);
    navigation.addEventListener("navigate", (event) => this.#onNavigate(event), options);
    this.changes = new ChangeTracker(target);
  }

  /** @param {number} count */
  countReleases(count) {
    this.#releases += count;
    this.#onRelease();
  }

  /**
   * Waits until the page has handled the action's input, which ends with so many keys or buttons coming up.
   * @param {number} count
   */
  async waitForReleases(count) {
    if (this.#releases >= count) {
      return;
    }
    await new Promise((resolve) => {
      this.#onRelease = () => {
        if (this.#releases >= count) {
          resolve(null);
        }
      };
    });
    await nextTask(); // The page's own listeners run first.
  }

  /** Whether the action may have left work for later. Only after a press can that be ruled out. */
  mayHavePendingWork() {
    const { timer, animationFrame } = this.#scheduledByPage();
    return timer || animationFrame || !this.#guard?.arrived || this.#browserCarriesOn;
  }

  /** Waits for the changes that the last report has announced. */
  async settle() {
    await this.changes.settle(this.#awaitsSuggestions() ? this.#debounceMs : 0);
    this.#hasSettled = true;
  }

  /**
   * What the page has scheduled in answer to the input. All worlds of a document take their timer ids from one counter,
   * and their animation frame ids from another, so a gap shows the page's use. That holds until we set a timer ourselves,
   * so the first answer is kept.
   */
  #scheduledByPage() {
    this.#scheduled ??= {
      timer: takeTimerId() !== Number(this.#stopTimer) + 1,
      animationFrame: takeAnimationFrameId() !== this.#animationFrameIdAtStart + 1,
    };
    return this.#scheduled;
  }

  #awaitsSuggestions() {
    return this.#debounceMs > 0 && this.#scheduledByPage().timer && !this.#hasSettled;
  }

  /**
   * A tab that a page opens raises the browser's window. So if the click would follow this link, it is cancelled and
   * reported, and Go opens the link in the background.
   * @param {Element} target a link, or an element inside one
   */
  divertNewTab(target) {
    const link = /** @type {HTMLAnchorElement} */ (closestMatch(target, "a[href]"));
    // This listens in the bubble phase, to see whether the page has cancelled the click itself.
    for (const type of ["click", "auxclick"]) {
      addEventListener(type, (event) => this.#onLinkClick(event, link), { signal: this.#signal });
    }
  }

  /** Reports what has happened so far. The listeners end here, but changes are still collected for a later report. */
  report() {
    this.#listeners.abort();
    const { timer, animationFrame } = this.#scheduledByPage();
    const changes = this.changes.report((timer || animationFrame) && !this.#hasSettled);
    return {
      arrived: this.#guard?.arrived ?? false,
      stray: this.#guard?.stray ?? "",
      slipped: this.#guard?.slipped ?? false,
      download: this.#download,
      invalid: this.#invalid,
      diverted: this.#diverted,
      closing: window.closed,
      ...changes,
      unsettled: changes.unsettled || this.#awaitsSuggestions(),
    };
  }

  stop() {
    clearTimeout(this.#stopTimer);
    this.#listeners.abort();
    this.changes.stop();
  }

  /** @param {Event} event */
  #onButtonOrKeyUp(event) {
    if (event.isTrusted) {
      this.countReleases(1);
    }
  }

  /**
   * @param {MouseEvent} event
   * @param {Element} target
   */
  #onPressEvent(event, target) {
    if (!event.isTrusted) {
      return;
    }
    if (!this.#guard?.arrived && closestMatch(target, OPENS_SOMETHING)) {
      this.#browserCarriesOn = true;
    }
    this.#guard?.check(event, this.#releases === 0);
  }

  /**
   * @param {Event} event
   * @param {HTMLAnchorElement} link
   */
  #onLinkClick(event, link) {
    if (!event.isTrusted || event.defaultPrevented || !/^https?:/.test(link.href)) {
      return;
    }
    event.preventDefault();
    // If the page has any referrer policy, no referrer is sent, since none is what every policy allows.
    const hasPolicy =
      link.relList.contains("noreferrer") || link.referrerPolicy || document.querySelector('meta[name="referrer"]');
    this.#diverted = { url: link.href, referrer: hasPolicy ? "" : `${location.origin}/` };
  }

  /** @param {Event} event */
  #onInput(event) {
    const [field] = event.composedPath();
    if (event.isTrusted && field instanceof Element) {
      this.#debounceMs = debounceTimeOf(field);
    }
  }

  #onSubmit() {
    this.#debounceMs = 0;
    this.#browserCarriesOn = true;
  }

  /** @param {HTMLInputElement} field */
  #onInvalid(field) {
    if (!this.#invalid) {
      // The browser's message can quote the value. A page can set its own, so it is quoted as the page's text.
      const reason = isSecret(field) ? "see the page." : JSON.stringify(truncate(field.validationMessage, 150));
      this.#invalid = `${previewOf(field)} is not valid: ${reason}`;
    }
  }

  /** @param {NavigateEvent} event */
  #onNavigate(event) {
    this.#browserCarriesOn = true;
    if (event.downloadRequest !== null) {
      this.#download = true;
    }
  }
}
