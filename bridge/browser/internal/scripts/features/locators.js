// The methods by which a flow finds elements and reads their values.

import { locatorsFor as locatorsOf, matchTarget as matchLocators } from "../locators.js";
import { elementOf, probe, unprobedHosts } from "../nodes.js";

export { extractAll, extractOne } from "../extract.js";

/** @param {import("../locators.js").Search} search */
export function matchTarget(search, probed = false) {
  if (!probed) probe(unprobedHosts());
  return matchLocators(search);
}

/** @param {{id: number}} target */
export function locatorsFor({ id }) {
  return locatorsOf(elementOf(id));
}
