// The methods by which a flow finds elements and reads their values. Go weighs the matches; see bridge/flow/locator.

import { isDisabled } from "../aria/states.js";
import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { elementOf, idOf } from "../dom/ids.js";
import { generateLocators } from "../flows/generate-locators.js";
import { locate } from "../flows/locate.js";
import { identify } from "../read/describe.js";
import { Visibility } from "../read/visibility.js";

export { extractAll, extractOne } from "../flows/extract.js";

/** @typedef {import("../flows/locator-queries.js").Locator} Locator */

const MATCH_LIMIT = 200;

/**
 * @param {Locator} locator
 * @param {string} purpose
 * @param {Visibility} visibility
 */
function describeMatches(locator, purpose, visibility) {
  const { elements, loose } = locate(locator, purpose);
  return elements.slice(0, MATCH_LIMIT).map((element) => {
    const { role, name } = identify(element, visibility);
    const takesFile = element.matches('input[type="file"]');
    return { id: idOf(element), role, name, loose, disabled: isDisabled(element), takesFile };
  });
}

/**
 * Returns what each of a target's locators finds. An invalid selector finds nothing, or fails if it is the only one.
 * @param {{target: Locator[], purpose: string}} request
 * @param {boolean} probed
 */
export function matchTarget({ target, purpose }, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const visibility = new Visibility();
  return target.map((locator) => {
    try {
      return describeMatches(locator, purpose, visibility);
    } catch (error) {
      if (target.length === 1) {
        throw error;
      }
      return [];
    }
  });
}

/** @param {{id: number}} target */
export function locatorsFor({ id }) {
  return generateLocators(elementOf(id));
}
