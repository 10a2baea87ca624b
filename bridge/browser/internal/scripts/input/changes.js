// Which parts of the page an action changed, as a short outline.

import { isControl, roleOf } from "../aria/roles.js";
import { allRoots, closest, descendantCount, isSmallPage, outermost, parentOf, rootOf } from "../dom/tree.js";
import { renderOutline } from "../read/outline-text.js";
import { outlineOf } from "../read/outline.js";

/** How many changed elements are kept. */
const CHANGE_LIMIT = 30;
/** A changed element with this many descendants is too large to outline. */
const OUTLINE_SIZE_LIMIT = 400;
/** A new attribute on an element with more descendants than this says little, and would bury what matters. */
const ATTRIBUTE_SIZE_LIMIT = 60;
/** A change is shown with the rest of its line if that has fewer elements than this. */
const LINE_SIZE_LIMIT = 10;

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
function isRelevantAttributeChange({ target, attributeName }) {
  return (
    RELEVANT_ATTRIBUTE.test(attributeName ?? "") &&
    target !== document.body &&
    descendantCount(/** @type {Element} */ (target)) <= ATTRIBUTE_SIZE_LIMIT
  );
}

/** Collects the elements that change, from its creation until it is stopped. */
export class ChangeTracker {
  /** @type {Set<Element>} */
  #changed = new Set();
  #removedCount = 0;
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
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    }
  }

  /** @param {Element} element an element to report, whether or not it changes */
  add(element) {
    this.#changed.add(element);
  }

  stop() {
    this.#observer.disconnect();
  }

  /** @returns {{lines: string, more: boolean, removed: number}} more is set if the lines leave changes out */
  report() {
    this.#onMutations(this.#observer.takeRecords());
    const lines = [...this.#changed].filter((element) => element.isConnected).map(wholeLine);
    const areas = outermost([...new Set(lines)]);
    const smallAreas = areas.filter((area) => descendantCount(area) < OUTLINE_SIZE_LIMIT);
    return {
      lines: renderOutline(outlineOf(smallAreas).items, false),
      more: smallAreas.length < areas.length || this.#changed.size >= CHANGE_LIMIT,
      removed: this.#removedCount,
    };
  }

  /** @param {MutationRecord[]} records */
  #onMutations(records) {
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
      this.#changed.add(element);
    }
  }
}
