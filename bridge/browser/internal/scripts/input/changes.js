// Which parts of the page an action changed, as a short outline.

import { isControl, roleOf } from "../aria/roles.js";
import { atOnce } from "../dom/slices.js";
import { allRoots, closest, descendantCount, isSmallPage, outermost, parentOf, rootOf } from "../dom/tree.js";
import { nextPaint } from "../dom/waits.js";
import { codeEditorOf } from "../dom/widgets.js";
import { alertsIn } from "../read/alerts.js";
import { renderOutline } from "../read/outline-text.js";
import { outlineOf } from "../read/outline.js";
import { animatedIn, isBackdrop, isBusy } from "./late-changes.js";

/** How many changed elements are kept. */
const CHANGE_LIMIT = 30;
/** A changed element with this many descendants is too large to outline. */
const OUTLINE_SIZE_LIMIT = 400;
/** A new attribute on an element with more descendants than this says little, and would bury what matters. */
const ATTRIBUTE_SIZE_LIMIT = 60;
/** A change is shown with the rest of its line if that has fewer elements than this. */
const LINE_SIZE_LIMIT = 10;

/** A page that has changed nothing for this long has finished a step of its reaction. */
const QUIET_MS = 50;
/** How long a fade or a busy area is waited for. */
const SETTLE_TIMEOUT_MS = 1000;

/** The attributes that can change what an outline shows. */
const RELEVANT_ATTRIBUTE = /^(class|style|hidden|open|disabled|aria-(?!describedby|activedescendant))/;

/**
 * Widens a change to its line, since a number that changes in a sentence means little without the sentence.
 * @param {Element} changed
 */
function wholeLine(changed) {
  const line = closest(changed, (element) => {
    return getComputedStyle(element).display !== "inline" || isControl(roleOf(element));
  });
  return line && line !== document.body && descendantCount(line) < LINE_SIZE_LIMIT ? line : changed;
}

/** @param {MutationRecord} record a change of an attribute */
function isRelevantAttributeChange(record) {
  const element = /** @type {Element} */ (record.target);
  if (!RELEVANT_ATTRIBUTE.test(record.attributeName ?? "") || element === document.body) {
    return false;
  }
  return descendantCount(element) <= ATTRIBUTE_SIZE_LIMIT || mayReveal(element, record);
}

/**
 * Whether a change of an attribute may have brought an element into sight.
 * @param {Element} element
 * @param {MutationRecord} record
 */
function mayReveal(element, { attributeName, oldValue }) {
  return (
    /^(hidden|open)$/.test(attributeName ?? "") ||
    /display: ?none/.test(oldValue ?? "") ||
    element.matches('[role$="dialog"], [role="menu"], [role="listbox"], [role="tabpanel"], .modal')
  );
}

/** Collects the elements that change, from its creation until it is stopped. */
export class ChangeTracker {
  /** @type {Set<Element>} */
  #changed = new Set();
  #removedCount = 0;
  #mutationCount = 0;
  #observer = new MutationObserver((records) => this.#onMutations(records));

  /** @param {Element | null} target the target of the action */
  constructor(target) {
    // A new value or a tick is no mutation, so such a target is always reported.
    if (target?.matches("input, textarea, select, [aria-checked], [aria-expanded]")) {
      this.add(target);
    }
    // Finding every shadow root means walking the page. On a large page, only the target's root is observed.
    const roots = isSmallPage() ? allRoots() : [document, target ? rootOf(target) : document];
    for (const root of roots) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
    }
  }

  /** @param {Element} element an element to report, whether or not it changes */
  add(element) {
    this.#changed.add(element);
  }

  stop() {
    this.#observer.disconnect();
  }

  /**
   * @param {boolean} pageHasWork whether the page has set a timer or asked for an animation frame
   * @returns {{lines: string, more: boolean, removed: number, unsettled: boolean}} more is set if the lines leave
   *   changes out, and unsettled if something is still being loaded or brought into sight
   */
  report(pageHasWork) {
    const areas = this.#changedAreas();
    const { small = [], large = [] } = Object.groupBy(areas, (area) => {
      return descendantCount(area) < OUTLINE_SIZE_LIMIT ? "small" : "large";
    });
    const { items, hidden } = atOnce(outlineOf(large.length ? [...alertsIn(large), ...small] : small));
    const animated = animatedIn(areas);
    const isFadingIn = hidden > 0 && (pageHasWork || animated.length > 0);
    return {
      lines: renderOutline(items, false),
      more: large.length > 0 || this.#changed.size >= CHANGE_LIMIT,
      removed: this.#removedCount,
      unsettled: isFadingIn || animated.some(isBackdrop) || areas.some(isBusy),
    };
  }

  /**
   * Waits until the changes have come to an end.
   * @param {number} firstChangeMs how long to wait for them to begin
   */
  async settle(firstChangeMs) {
    const began = performance.now();
    const countBefore = this.#mutationCount;
    let isSettled = false;
    while (!isSettled && performance.now() - began < SETTLE_TIMEOUT_MS) {
      const count = this.#mutationCount;
      const wasAnimated = animatedIn(this.#changedAreas()).length > 0;
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
      if (wasAnimated) {
        await nextPaint(); // a page hears of an animation's end only at the next frame, and may react to it then
      }
      const areas = this.#changedAreas();
      const hasBegun = count > countBefore || performance.now() - began > firstChangeMs;
      const isQuiet = this.#mutationCount === count && !wasAnimated && !animatedIn(areas).length;
      isSettled = hasBegun && isQuiet && !areas.some(isBusy);
    }
  }

  #changedAreas() {
    this.#onMutations(this.#observer.takeRecords());
    const lines = [...this.#changed].filter((element) => element.isConnected).map(wholeLine);
    return outermost([...new Set(lines)]);
  }

  /** @param {MutationRecord[]} records */
  #onMutations(records) {
    this.#mutationCount += records.length;
    for (const record of records) {
      if (record.type === "childList") {
        this.#removedCount += [...record.removedNodes].filter((node) => node instanceof Element).length;
        for (const node of record.addedNodes) {
          this.#noteChange(node);
        }
      } else if (record.type === "characterData" || isRelevantAttributeChange(record)) {
        this.#noteChange(record.target);
      }
    }
  }

  /** @param {Node} node */
  #noteChange(node) {
    const element = node instanceof Element ? node : parentOf(node);
    if (element && element !== document.documentElement && this.#changed.size < CHANGE_LIMIT) {
      this.#changed.add(codeEditorOf(element) ?? element);
    }
  }
}
