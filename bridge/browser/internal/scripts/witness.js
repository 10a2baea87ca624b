// Watches one action: did the input arrive where it should, and what did the page make of it?

import { movedFrom, reaches } from "./aim.js";
import { label } from "./describe.js";
import { closest, elementAt, isSmallPage, outermost, parentOf, roots, shadowOf } from "./nodes.js";
import { Outline, render } from "./outline.js";
import { isControl, isSecret, roleOf } from "./roles.js";
import { nextTask } from "./waits.js";

const MOUSE_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
// If Go never comes back, the page must not stay guarded against the user's own clicks.
const GUARD_MS = 3000;
const WATCH_MS = 15_000;
const MAX_PLACES = 30;
const SMALL_PLACE = 400;

/** @type {Witness | undefined} */
let witness;

/**
 * A count that changes in a sentence means little without the sentence.
 * @param {Element} place
 */
function wholeLine(place) {
  const line = closest(place, (e) => getComputedStyle(e).display !== "inline" || isControl(roleOf(e)));
  return line && line !== document.body && line.getElementsByTagName("*").length < 10 ? line : place;
}

/** @param {MouseEvent} event */
function hitBy(event) {
  const first = /** @type {Element} */ (event.composedPath()[0]);
  return (shadowOf(first) && elementAt(event.clientX, event.clientY)) || first;
}

function unusedFrameId() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id;
}

class Witness {
  /** Whether a press has arrived. */
  arrived = false;
  /** Names what a press would have hit instead of the target. Such a press is swallowed. */
  stray = "";
  /** Whether the target moved away between press and release, which makes no click. */
  slipped = false;
  /** Whether a download was started. The browser says so only once the server has answered. */
  download = false;
  /** Says which field kept a form from being submitted. */
  invalid = "";
  /** @type {{url: string, referrer: string} | undefined} */
  diverted;
  /** @type {Set<Element>} */
  places = new Set();
  /** How often a mouse button, in a press, or else a key has come up. */
  releases = 0;
  onRelease = () => {};
  #removed = 0;
  /** Whether a style for :active moved the target from under the press. By the release, it is back. */
  #ducked = false;
  /** Whether the action has begun something that the browser carries on in a later task. */
  #carriesOn = false;
  #timer = setTimeout(() => this.stop(), WATCH_MS);
  #frame = 0;
  #guard = new AbortController();
  #signal = AbortSignal.any([this.#guard.signal, AbortSignal.timeout(GUARD_MS)]);
  #observer = new MutationObserver((records) => this.#note(records));

  /**
   * @param {Element | null} target
   * @param {boolean} press whether the action is a press on target
   */
  constructor(target, press) {
    const options = { capture: true, signal: this.#signal };
    addEventListener(press ? "mouseup" : "keyup", (event) => event.isTrusted && this.release(1), options);
    if (press && target) {
      for (const type of MOUSE_EVENTS) addEventListener(type, (event) => this.#check(target, /** @type {MouseEvent} */ (event)), options);
      this.#frame = unusedFrameId();
    }
    for (const type of ["submit", "formdata"]) addEventListener(type, () => (this.#carriesOn = true), options);
    navigation.addEventListener("navigate", (event) => this.#noteNavigation(event), options);
    addEventListener("invalid", (event) => this.#noteInvalid(/** @type {HTMLInputElement} */ (event.target)), options);
    if (target?.matches("input, textarea, select, [aria-checked], [aria-expanded]")) this.places.add(target);
    for (const root of isSmallPage() ? roots() : [document, target?.getRootNode() ?? document]) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    }
  }

  /** @param {number} count */
  release(count) {
    this.releases += count;
    this.onRelease();
  }

  /** Whether a press has left work for later. All worlds of a document draw their timers' and frames' ids from one count. */
  leftWork() {
    if (!this.#frame || !this.arrived || this.#carriesOn) return true;
    const timer = setTimeout(() => {});
    clearTimeout(timer);
    return Number(timer) !== Number(this.#timer) + 1 || unusedFrameId() !== this.#frame + 1;
  }

  /**
   * @param {Element} target
   * @param {MouseEvent} event
   */
  #check(target, event) {
    if (!event.isTrusted) return;
    if (!this.arrived) {
      const hit = hitBy(event);
      if (!reaches(target, hit)) this.stray = label(hit);
      this.arrived = true;
      this.#ducked = movedFrom(target, event);
      this.#carriesOn ||= !!closest(target, (e) => e.matches('a[href], area[href], input[type="file"]'));
    } else if (event.type === "pointerup" && event.button === 0 && !this.releases) {
      this.slipped = !reaches(target, hitBy(event)) && (this.#ducked || movedFrom(target, event));
    }
    if (this.stray) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  /**
   * A tab that a page opens raises the browser's window. So if the click would open this link, Go opens it instead.
   * @param {Element} target
   */
  divertNewTab(target) {
    const link = /** @type {HTMLAnchorElement} */ (closest(target, (e) => e.matches("a[href]")));
    /** @param {Event} event */
    const divert = (event) => {
      if (!event.isTrusted || event.defaultPrevented || !/^https?:/.test(link.href)) return;
      event.preventDefault();
      const quiet = link.relList.contains("noreferrer") || link.referrerPolicy || document.querySelector('meta[name="referrer"]');
      this.diverted = { url: link.href, referrer: quiet ? "" : `${location.origin}/` };
    };
    addEventListener("click", divert, { signal: this.#signal });
  }

  /** @param {HTMLInputElement} field */
  #noteInvalid(field) {
    this.invalid ||= `${label(field)} is not valid: ${isSecret(field) ? "see the page." : field.validationMessage}`;
  }

  /** @param {NavigateEvent} event */
  #noteNavigation(event) {
    this.#carriesOn = true;
    this.download ||= event.downloadRequest !== null;
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const { type, target, addedNodes, removedNodes, attributeName } of records) {
      for (const node of removedNodes) if (node instanceof Element) this.#removed++;
      const relevant = type !== "attributes" || /^(class|style|hidden|open|disabled|aria-(?!describedby|activedescendant))/.test(attributeName ?? "");
      for (const node of type === "childList" ? addedNodes : relevant ? [target] : []) {
        const place = node instanceof Element ? node : parentOf(node);
        // A new class on the whole page says little, and would drown what matters.
        const sweeping = type === "attributes" && (place === document.body || (place?.getElementsByTagName("*").length ?? 0) > 60);
        if (place && place !== document.documentElement && !sweeping && this.places.size < MAX_PLACES) this.places.add(place);
      }
    }
  }

  stop() {
    clearTimeout(this.#timer);
    this.#guard.abort();
    this.#observer.disconnect();
  }

  report() {
    this.#guard.abort();
    this.#note(this.#observer.takeRecords());
    const live = [...this.places].filter((place) => place.isConnected).map(wholeLine);
    const outer = outermost([...new Set(live)]);
    const small = outer.filter((place) => place.getElementsByTagName("*").length < SMALL_PLACE);
    const outline = new Outline();
    const lines = render(small.flatMap((place) => outline.of(place)), false);
    const more = small.length < outer.length || this.places.size >= MAX_PLACES;
    const { arrived, stray, slipped, download, invalid, diverted } = this;
    return { arrived, stray, slipped, download, invalid, diverted, closing: window.closed, lines, more, removed: this.#removed };
  }
}

/**
 * @param {Element | null} target
 * @param {boolean} press
 */
export function startWitness(target, press) {
  witness?.stop();
  witness = new Witness(target, press);
  return witness;
}

/** @param {Element} place */
export function witnessAlso(place) {
  witness?.places.add(place);
}

/**
 * Waits until the page has handled the action's input, which ends with so many keys or buttons coming up.
 * @param {number} count
 */
export async function afterReleases(count) {
  const watching = witness;
  if (!watching || watching.releases >= count) return;
  await new Promise((done) => (watching.onRelease = () => watching.releases >= count && done(null)));
  await nextTask(); // the page's own listeners go first
}

export function inputOver() {
  witness?.release(Infinity);
}

/**
 * Reports what has happened so far. It can be asked again later.
 * @param {boolean} patient whether the timers that the action set to run at once go first. After input, that takes a frame.
 */
export async function witnessReport(patient) {
  if (patient && witness?.leftWork()) await new Promise((done) => setTimeout(done));
  return witness?.report() ?? {};
}
