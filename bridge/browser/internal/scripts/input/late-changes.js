// The signs by which a page shows that it has not finished reacting to an action.

import { contains } from "../dom/tree.js";
import { isSecret } from "../read/secrets.js";

/** An animation that lasts longer than this is decoration, and is not waited for. */
const LONGEST_FADE_MS = 1000;

/** How long a field's timer may take to show suggestions. A field that says that it has some gets longer. */
const DEBOUNCE_MS = 450;
const DECLARED_DEBOUNCE_MS = 900;

const PLAIN_TEXT_FIELD = 'input:not([type]), input[type="text"], input[type="search"]';
const SUGGESTING_FIELD =
  '[role="combobox"], [role="searchbox"], [type="search"], [aria-autocomplete], [aria-controls], [aria-haspopup]';

/**
 * How long to wait for suggestions after typing has made the page set a timer. It is 0 for a field that has none.
 * @param {Element} field
 */
export function debounceTimeOf(field) {
  if (field.matches(SUGGESTING_FIELD)) {
    return DECLARED_DEBOUNCE_MS;
  }
  return field.matches(PLAIN_TEXT_FIELD) && !isSecret(field) ? DEBOUNCE_MS : 0;
}

/**
 * The elements in some areas that a short animation is running on.
 * @param {Element[]} areas
 */
export function animatedIn(areas) {
  return document.getAnimations().flatMap(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect ? effect.target : null;
    const isShort = playState === "running" && Number(effect?.getComputedTiming().endTime) <= LONGEST_FADE_MS;
    return target && isShort && areas.some((area) => contains(area, target)) ? [target] : [];
  });
}

/**
 * Whether an element is the dark sheet behind a dialog. Many dialogs are shown only once that has faded in.
 * @param {Element} element
 */
export function isBackdrop(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > innerWidth / 2 && height > innerHeight / 2 && !element.textContent?.trim();
}

/**
 * Whether an area says that it is being loaded: WAI-ARIA #aria-busy.
 * @param {Element} area
 */
export function isBusy(area) {
  return area.matches('[aria-busy="true"]') || area.querySelector('[aria-busy="true"]') !== null;
}
