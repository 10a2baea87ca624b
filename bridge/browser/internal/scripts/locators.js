// The several ways by which a flow finds an element again. Go weighs them; see bridge/flow/locator.

import { cssPath, identify } from "./describe.js";
import { drawn, matches, narrowed } from "./find.js";
import { labelsOf, nameOf, tidy } from "./names.js";
import { closest, holds, idOf, parentOf, queryDeep } from "./nodes.js";
import { controlAround, isControl, isDisabled, roleOf, takesText } from "./roles.js";
import { Sight } from "./sight.js";

/** @typedef {{by: string, value: string, role?: string, tag?: string, near?: string}} Locator */
/** @typedef {{target: Locator[], purpose: string}} Search */

const TEST_IDS = ["data-testid", "data-test", "data-test-id", "data-qa", "data-cy"];
const FIELDS = 'input:not([type="hidden"]), textarea, select, [contenteditable], [role="checkbox"], [role="radio"], [role="switch"]';
const ROWS = 'tr, li, article, [role="row"], [role="listitem"]';

/**
 * A label is the same with or without its colon or its star.
 * @param {string | null | undefined} text
 */
const gist = (text) => tidy(text ?? "").replace(/[\s:*]+$/, "").toLowerCase() || tidy(text ?? "");

/** @param {Locator} locator */
function byRole({ value, role }) {
  const sight = new Sight();
  const named = queryDeep("*").filter((element) => {
    const own = roleOf(element) || "generic";
    if (role ? own !== role : own === "generic" && !element.matches("[aria-label], [aria-labelledby], [title]")) return false;
    const view = sight.of(element);
    return gist(isControl(own) ? identify(element, sight).name : view && nameOf(sight, view, own)) === gist(value);
  });
  return role || named.length ? named : byText({ by: "text", value }, false);
}

/** @param {Element} field */
function labelTexts(field) {
  const own = (/** @type {Element} */ label) => label.textContent.replace(holds(label, field) ? field.textContent : "", "");
  return [...labelsOf(field).map(own), field.getAttribute("aria-label") ?? "", field.getAttribute("placeholder") ?? ""].map(tidy).filter(Boolean);
}

/**
 * Whether a text has a part, not in the middle of a word: “Pineapple” has no “apple”. Scripts without spaces have no such middle.
 * @param {string} text
 * @param {string} part
 */
function hasWords(text, part) {
  const joined = (/** @type {string} */ left, /** @type {string} */ right) => /^[\p{Cased}\p{N}]{2}$/u.test(left.slice(-1) + right.slice(0, 1));
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!joined(text.slice(0, at), part) && !joined(part, text.slice(at + part.length))) return true;
  }
  return false;
}

/**
 * @param {Locator} locator
 * @param {boolean} loose whether a part of an element's text will do
 */
function byText({ value, tag }, loose) {
  const wanted = gist(value);
  const textOf = (/** @type {Element} */ element) =>
    (element.matches('input[type="submit"], input[type="button"]') ? element.getAttribute("value") : element.textContent) ?? "";
  const fits = (/** @type {Element} */ element) => {
    const text = textOf(element);
    return loose ? gist(text).includes(wanted) : text.length < 20 * value.length + 500 && gist(text) === wanted;
  };
  // Text runs on from one element into the next, so a word's edge is also looked for in each piece.
  const hasIt = (/** @type {Element} */ element) => [textOf(element), ...[...element.childNodes].map((node) => node.textContent)].some((text) => hasWords(gist(text), wanted));
  const fitting = new Set(queryDeep("*:not(script, style, head, title)").filter(fits));
  const innermost = [...fitting].filter((element) => ![...element.children].some((child) => fitting.has(child)) && hasIt(element));
  if (!tag) return innermost;
  return innermost.flatMap((element) => closest(element, (outer) => outer.localName === tag.toLowerCase()) ?? controlAround(element) ?? []);
}

/**
 * @param {string} selector
 * @returns {Element[]}
 */
function byCSS(selector) {
  const [first, ...rest] = selector.split(" >>> ");
  if (!rest.length) return [...new Set([...matches(first), ...queryDeep(first)])];
  return rest.reduce((outers, part) => byCSS(part).filter((inner) => outers.some((outer) => outer !== inner && holds(outer, inner))), byCSS(first));
}

/**
 * @param {Locator} locator
 * @param {boolean} loose
 * @returns {Element[]}
 */
function candidates(locator, loose) {
  const { by, value } = locator;
  if (!gist(value)) return []; // an empty variable would fit whatever has no name
  if (by === "role") return byRole(locator);
  if (by === "label") return queryDeep(FIELDS).filter((field) => labelTexts(field).some((text) => gist(text) === gist(value)));
  if (by === "testId") return queryDeep(TEST_IDS.map((name) => `[${name}]`).join()).filter((e) => TEST_IDS.some((name) => e.getAttribute(name) === value));
  if (by === "text") return byText(locator, loose);
  return by === "xpath" ? matches(value, true) : byCSS(value);
}

/**
 * The texts of an element's own row: the largest part of the page around it that holds none of its twins.
 * @param {Element} element
 * @param {Element[]} twins
 */
function rowTexts(element, twins) {
  let row = element;
  for (let outer = parentOf(row); outer && !row.matches(ROWS); outer = parentOf(row)) {
    const around = outer;
    if (twins.some((twin) => twin !== element && holds(around, twin))) break;
    row = outer;
  }
  const texts = [];
  for (const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const parent = walker.currentNode.parentElement;
    if (parent && !holds(element, parent) && parent.checkVisibility()) texts.push(tidy(walker.currentNode.textContent ?? ""));
  }
  return texts.filter(Boolean);
}

/**
 * The elements that a locator finds for a purpose.
 * @param {Locator} locator
 * @param {string} purpose one of find.js, or "inspect" to take hidden ones if none is shown, or "all" to take them anyway
 * @returns {{elements: Element[], loose: boolean}}
 */
export function located(locator, purpose, loose = false) {
  const byWords = locator.by === "text" || locator.by === "role";
  const worked = (/** @type {Element} */ element) => (purpose === "press" && (controlAround(element) ?? (byWords && element))) || narrowed(element, purpose);
  let elements = [...new Set(candidates(locator, loose).map(worked))];
  if (purpose === "fill" && byWords) elements = elements.filter((element) => element.matches(FIELDS) || isControl(roleOf(element)));
  const takesHidden = (/** @type {Element} */ element) => purpose === "inspect" || purpose === "upload" || element.matches('input[type="file"]');
  if (purpose !== "all") elements = elements.filter(elements.some(drawn) ? drawn : takesHidden);
  const controls = elements.filter((element) => isControl(roleOf(element)));
  if (byWords && controls.length && (purpose === "press" || purpose === "fill")) elements = controls;
  if (locator.near) elements = elements.filter((element, _, twins) => rowTexts(element, twins).some((text) => gist(text) === gist(locator.near)));
  return elements.length || loose || locator.by !== "text" ? { elements, loose } : located(locator, purpose, true);
}

/**
 * What each of a target's locators finds. A selector that cannot be read finds nothing, unless it is the only way.
 * @param {Search} search
 */
export function matchTarget({ target, purpose }) {
  const MOST = 200;
  const sight = new Sight();
  return target.map((locator) => {
    try {
      const { elements, loose } = located(locator, purpose);
      return elements.slice(0, MOST).map((element) => {
        const { role, name } = identify(element, sight);
        return { id: idOf(element), role, name, loose, disabled: isDisabled(element), takesFile: element.matches('input[type="file"]') };
      });
    } catch (error) {
      if (target.length === 1) throw error;
      return [];
    }
  });
}

/**
 * A CSS path that leads through shadow roots.
 * @param {Element} element
 * @returns {string}
 */
export function deepPath(element) {
  const root = element.getRootNode();
  return (root instanceof ShadowRoot ? `${deepPath(root.host)} >>> ` : "") + cssPath(element);
}

/**
 * The locators that find this element and no other, the most lasting first.
 * @param {Element} element
 * @returns {Locator[]}
 */
export function locatorsFor(element) {
  const { control, role, name, text } = identify(element);
  const itself = control === element;
  const isField = element.matches(FIELDS) || takesText(element);
  const purpose = drawn(element) ? "" : "all";
  const finds = (/** @type {Locator} */ locator) => located(locator, locator.by === "text" ? "press" : purpose).elements;
  const alone = (/** @type {Locator} */ locator) => !!locator.value && finds(locator).every((found, i) => found === element && !i) && finds(locator).length > 0;

  /** @type {Locator} */
  const usual = isControl(role) && itself ? { by: "role", value: name, role } : { by: "text", value: text.length < 100 ? text : "", tag: element.localName };
  // A control with no name, such as the tick box of a list's row, goes by that row.
  const byRow = isControl(role) && itself && !name && !takesText(element) && !!closest(element, (outer) => outer.matches(ROWS));
  const kind = byRow ? { by: "css", role, value: [element.localName, ...element.classList].slice(0, 2).map(CSS.escape).join(".") } : usual;
  const twins = kind.value ? finds(kind) : [];
  const nearby = (twins.length > 1 || byRow) && twins.includes(element) ? rowTexts(element, twins).filter((near) => near.length < 100) : [];
  const wordy = nearby.filter((near) => /\p{L}{2}/u.test(near));
  const apart = [...wordy, ...nearby].slice(0, 8).map((near) => ({ ...kind, near })).find(alone);
  const fieldName = element.getAttribute("name");
  const others = [
    { by: "label", value: isField ? (labelTexts(element)[0] ?? "") : "" },
    { by: "testId", value: TEST_IDS.map((attribute) => element.getAttribute(attribute)).find(Boolean) ?? "" },
    { by: "text", value: usual.by === "role" && !isField && text.length < 100 ? text : "", tag: element.localName },
    { by: "css", value: fieldName ? `${CSS.escape(element.localName)}[name="${CSS.escape(fieldName)}"]` : "" },
  ].filter(alone);
  const path = { by: "css", value: deepPath(element) };
  if (apart) return byRow ? [apart, ...others] : [apart, ...others, path];
  if (alone(usual)) return [usual, ...others, path];
  // Its name is shared, but still says what kind of element the rest must find.
  return [...others, path, ...(twins.includes(element) && !byRow ? [usual] : [])];
}
