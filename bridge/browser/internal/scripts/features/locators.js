// The methods by which a flow finds elements and reads their values. Go weighs the matches; see bridge/flow/locator.

import { isDisabled } from "../aria/states.js";
import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { elementOf, idOf } from "../dom/ids.js";
import { formerIdentity } from "../flows/former-names.js";
import { generateLocators } from "../flows/generate-locators.js";
import { locate } from "../flows/locate.js";
import { comparable } from "../flows/locator-queries.js";
import { readingLocators } from "../flows/reading-locators.js";
import { identify } from "../read/describe.js";
import { Visibility } from "../read/visibility.js";

export { extractAll, extractOne } from "../flows/extract.js";

/** @typedef {import("../flows/locator-queries.js").Locator} Locator */

const MATCH_LIMIT = 200;

/**
 * An element's role and name as a target knows them: the former ones if the target has those, or else the present ones.
 * @param {Element} element
 * @param {Locator[]} target
 * @param {Visibility} visibility
 */
function identifyFor(element, target, visibility) {
  const present = identify(element, visibility);
  const former = formerIdentity(element, visibility);
  return {
    role: target.some(({ role }) => role === former.role) ? former.role : present.role,
    name: target.some(({ value }) => comparable(value) === comparable(former.name)) ? former.name : present.name,
    presentName: present.name,
  };
}

/**
 * @param {Locator} locator
 * @param {Locator[]} target the target that the locator is one of
 * @param {string} purpose
 * @param {Visibility} visibility
 */
function describeMatches(locator, target, purpose, visibility) {
  const { elements, loose } = locate(locator, purpose);
  return elements.slice(0, MATCH_LIMIT).map((element) => {
    const identity = identifyFor(element, target, visibility);
    const takesFile = element.matches('input[type="file"]');
    return { id: idOf(element), ...identity, loose, disabled: isDisabled(element), takesFile };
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
      return describeMatches(locator, target, purpose, visibility);
    } catch (error) {
      if (target.length === 1) {
        throw error;
      }
      return [];
    }
  });
}

/** @param {{id: number, toRead?: boolean}} request toRead is set for an element that a step reads or checks */
export function locatorsFor({ id, toRead }) {
  return toRead ? readingLocators(elementOf(id)) : generateLocators(elementOf(id));
}
