// The methods that read the page and find elements. They change nothing.

import { mayHaveClosedRoot, requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { currentEdition } from "../dom/edits.js";
import { elementOf, idOf } from "../dom/ids.js";
import { atOnce, inSlices } from "../dom/slices.js";
import { normalize } from "../dom/text.js";
import { bodyOrRoot, contains, focusedElement, isSmallPage, outermost, queryDeep } from "../dom/tree.js";
import { fingerprintOf } from "../input/approved.js";
import { findClickPoint, waitUntilStable } from "../input/click-point.js";
import { requireFit, takesAnyLine } from "../input/fields.js";
import { alertsIn } from "../read/alerts.js";
import { contentOf } from "../read/content.js";
import { describe, describeSurroundings } from "../read/describe.js";
import { findElement, queryCSS } from "../read/find.js";
import { renderOutline } from "../read/outline-text.js";
import { outlineOf } from "../read/outline.js";
import { legibleSecretFields, secretFields } from "../read/secrets.js";
import { requireReadableSize } from "../read/size.js";
import { mayOpenFileChooser } from "../transfer/file-chooser.js";
import { state } from "./page.js";

export { untilEdited } from "../dom/edits.js";

/**
 * Outlines the matches of a selector, else one element, else the page. With ifSmall, a large page gives null.
 * @param {{id?: number, selector?: string, controlsOnly: boolean, ifSmall?: boolean}} request
 * @param {boolean} probed
 */
export async function outline({ id, selector, controlsOnly, ifSmall }, probed) {
  if (ifSmall && !isSmallPage()) {
    return null;
  }
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const { items, hidden, partial } = await inSlices(() => outlineOf(rootsOf(id, selector)));
  const lines = renderOutline(items, controlsOnly);
  requireReadableSize(lines);
  return { lines, hidden, partial, state: state() };
}

/**
 * @param {number} [id]
 * @param {string} [selector]
 */
function rootsOf(id, selector) {
  if (selector) {
    return outermost(queryCSS(selector));
  }
  return [id ? elementOf(id) : document.documentElement];
}

/** Outlines the page's alerts and field errors. */
export function alerts() {
  const { items } = atOnce(outlineOf(alertsIn([document.documentElement])));
  return renderOutline(items, false);
}

/**
 * Returns the visible content of one element, or of the page.
 * @param {{id?: number, html: boolean}} request
 * @param {boolean} probed
 */
export async function content({ id, html }, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const visible = await inSlices(() => contentOf(id ? elementOf(id) : bodyOrRoot(), html, true));
  requireReadableSize(visible.text, visible.html);
  return visible;
}

/**
 * Returns the page's text for the search index, cut to at most so many characters.
 * @param {{most: number}} request
 * @param {boolean} probed
 */
export async function searchable({ most }, probed) {
  if (!probed) {
    // Probing every possible host would take longer than reading the page, so only custom elements are probed.
    requestProbe(queryDeep("*").filter((element) => element.localName.includes("-") && mayHaveClosedRoot(element)));
  }
  // An edit during the read must count as one that came after it.
  const edition = currentEdition();
  const { text } = await inSlices(() => contentOf(bodyOrRoot(), false));
  return { text: text.slice(0, most).toWellFormed(), cut: text.length > most, edition };
}

/**
 * Tells whether the page shows a text, or any of the others.
 * @param {{text: string, others?: string[]}} request
 * @param {boolean} probed
 */
export async function showsText({ text, others = [] }, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const page = await inSlices(() => contentOf(document.documentElement, false));
  const shown = normalize(page.text);
  return [text, ...others].some((wanted) => shown.includes(normalize(wanted)));
}

/**
 * Returns where the fields lie that a screenshot must not show, by their ids.
 * @param {null} _request
 * @param {boolean} probed
 */
export function secretBoxes(_request, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const entries = legibleSecretFields().map((field) => {
    const { x, y, width, height } = field.getBoundingClientRect();
    return [idOf(field), { x, y, width, height }];
  });
  return Object.fromEntries(entries);
}

/**
 * Finds the element that a call names, and describes it for the consent prompt.
 * With mustTake, it fails if the element cannot be given that value.
 * @param {import("../read/find.js").Query & {mustTake?: string}} query
 * @param {boolean} probed
 */
export async function find(query, probed) {
  const { element, ...match } = findElement(query);
  if (!probed) {
    // A closed shadow root may hold an element that fits a spelling better.
    requestProbe(element && !match.looseness ? [element].filter(mayHaveClosedRoot) : unprobedHosts());
  }
  if (!element) {
    return null;
  }
  if (query.mustTake !== undefined) {
    requireFit(element, query.mustTake);
  }
  const isPress = query.purpose === "press";
  if (isPress || query.purpose === "fill") {
    // An element that is still sliding in from outside the screen has no visible text to describe it by.
    await waitUntilStable(element);
  }
  const description = describe(element);
  return {
    ...description,
    fingerprint: fingerprintOf(description),
    surroundings: describeSurroundings(element),
    url: location.href,
    ...match,
    pressable: query.purpose === "upload" && !query.point && mayOpenFileChooser(element),
    clear: isPress && findClickPoint(element).point !== undefined,
    takesAnyLine: takesAnyLine(element),
    pageHasNoSecrets: description.inForm && !secretFields().values.length,
    holdsFocus: contains(element, focusedElement()),
  };
}
