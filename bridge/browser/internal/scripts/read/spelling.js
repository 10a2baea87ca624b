// Finding elements by the role and the name that the outline gives them.

import { visibleTextIn } from "../aria/names.js";
import { isControl, roleOf } from "../aria/roles.js";
import { idOf } from "../dom/ids.js";
import { atOnce } from "../dom/slices.js";
import { normalize, truncate } from "../dom/text.js";
import { closest, contains, elementAt, outermost, parentOf, queryDeep } from "../dom/tree.js";
import { labelOf } from "./outline-text.js";
import { outlineOf } from "./outline.js";
import { Visibility } from "./visibility.js";

/** @typedef {{role: string, name: string}} Spelling One of its parts may be empty. */
/** @typedef {import("./outline.js").Item & {element: Element}} Match */

const CANDIDATE_LIMIT = 10;
const AROUND_LIMIT = 100;

const FIELD_ROLES = ["textbox", "searchbox", "combobox", "spinbutton"];
/** Roles that look the same to a person, so that a client which has not read the page cannot know which it is. */
const ROLE_FAMILIES = [FIELD_ROLES, ["menuitem", "menuitemcheckbox", "menuitemradio"], ["checkbox", "switch"]];

/** The looseness of a field that has the name only as the text before it. Any true name fits better. */
const BY_TEXT_BEFORE = 6;

/**
 * Returns the elements that fit a spelling best. Looseness is 0 if they have exactly its role and name.
 * @param {Spelling} spelling
 * @returns {{matches: Match[], looseness: number}}
 */
export function matchSpelling({ role, name }) {
  const wanted = normalize(name);
  const roles = (wanted && ROLE_FAMILIES.find((family) => family.includes(role))) || [role];
  const isRealRole = role !== "" && role !== "generic" && role !== "text";
  const roots = isRealRole
    ? outermost(queryDeep("*").filter((element) => roles.includes(roleOf(element))))
    : [document.documentElement];
  const items = itemsIn(roots).filter((item) => !role || roles.includes(item.role));
  const byLooseness = Map.groupBy(items, (item) => {
    // With no role given, a control comes before the text that labels it.
    const hasRightRole = role ? item.role === role : item.control;
    return 2 * nameLooseness(item.name, wanted) + (hasRightRole ? 0 : 1);
  });
  const looseness = Math.min(...byLooseness.keys());
  if (!Number.isFinite(looseness)) {
    return { matches: wanted && FIELD_ROLES.includes(role) ? fieldsAfterText(wanted) : [], looseness: BY_TEXT_BEFORE };
  }
  const best = byLooseness.get(looseness) ?? [];
  const matches = best.map((match) => (match.control || match.name === wanted || !wanted ? match : narrowed(match, wanted)));
  return { matches: matches.length > 1 ? withoutDoubles(inFrontLayer(matches)) : matches, looseness };
}

/**
 * The fields whose line in the outline comes right after a text. Many pages show a label without tying it to its field.
 * @param {string} wanted
 */
function fieldsAfterText(wanted) {
  const items = itemsIn([document.documentElement]);
  return items.filter((item, index) => {
    const before = items[index - 1];
    const followsLabel = before && !isControl(before.role) && spacedWords(before.name) === spacedWords(wanted);
    return followsLabel && FIELD_ROLES.includes(item.role);
  });
}

/**
 * A line of text may run through several elements, each with a listener of its own. This finds the one with the words.
 * @param {Match} line
 * @param {string} wanted
 * @returns {Match}
 */
function narrowed(line, wanted) {
  const hasWords = (/** @type {Element} */ element) => Number.isFinite(nameLooseness(element.textContent ?? "", wanted));
  const around = closest(line.element, hasWords) ?? line.element;
  const inline = [...around.children].find((child) => getComputedStyle(child).display === "inline" && hasWords(child));
  return inline ? narrowed({ ...line, element: inline }, wanted) : { ...line, element: around };
}

/** @param {Element[]} roots */
function itemsIn(roots) {
  return flatten(atOnce(outlineOf(roots, false)).items);
}

/**
 * @param {import("./outline.js").Item[]} items
 * @returns {Match[]}
 */
function flatten(items) {
  return items.flatMap((item) => [...(item.element ? [/** @type {Match} */ (item)] : []), ...flatten(item.children)]);
}

/**
 * 0 for the same name, 1 if only the case differs, 2 for whole words of it, and Infinity for no match.
 * @param {string} name
 * @param {string} wanted
 */
function nameLooseness(name, wanted) {
  if (name === wanted) {
    return 0;
  }
  if (name.toLowerCase() === wanted.toLowerCase()) {
    return 1;
  }
  const words = spacedWords(wanted);
  return !wanted || (words.trim() && spacedWords(name).includes(words)) ? 2 : Infinity;
}

/** @param {string} text */
function spacedWords(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}

/** @param {Element} element */
function isDialogOrBackdrop(element) {
  if (element.matches('dialog, [role="dialog"], [role="alertdialog"]')) {
    return true;
  }
  const { clientWidth, clientHeight } = document.documentElement;
  const { width, height } = element.getBoundingClientRect();
  const fillsViewport = width >= clientWidth - 1 && height >= Math.min(clientHeight, innerHeight) - 1;
  return fillsViewport && getComputedStyle(element).position === "fixed";
}

/**
 * If a dialog lies over the page and holds some of the matches, those are the ones that a person could mean.
 * @param {Match[]} matches
 */
function inFrontLayer(matches) {
  const layer = closest(elementAt(innerWidth / 2, innerHeight / 2), isDialogOrBackdrop);
  const inFront = layer ? matches.filter(({ element }) => contains(layer, element)) : [];
  return inFront.length ? inFront : matches;
}

/**
 * Leaves out what would do the same as another match: a wrapper around it, or a second link to its address.
 * @param {Match[]} matches
 */
function withoutDoubles(matches) {
  // The matches are in the page's order, so what a wrapper holds comes right after it.
  const innermost = matches.filter(({ element }, index) => !contains(element, matches[index + 1]?.element ?? null));
  const byDestination = Map.groupBy(innermost, ({ element }) => {
    const href = element.getAttribute("href") ?? "";
    const isPlainLink = /^(?!#|javascript:)./i.test(href) && !element.hasAttribute("onclick");
    return isPlainLink ? href : element;
  });
  return [...byDestination.values()].map(([first]) => first);
}

/**
 * Describes the first matches, so that a client can choose between them.
 * @param {Match[]} matches
 */
export function describeCandidates(matches) {
  const visibility = new Visibility();
  return matches.slice(0, CANDIDATE_LIMIT).map(({ role, name, element }) => ({
    id: idOf(element),
    label: labelOf(role, truncate(name, AROUND_LIMIT)),
    around: matches.length > 1 ? textAround(element, matches, visibility) : "",
  }));
}

/**
 * The text of the largest part of the page that holds this match and no other, such as its row.
 * @param {Element} element
 * @param {Match[]} matches
 * @param {Visibility} visibility
 */
function textAround(element, matches, visibility) {
  const others = matches.slice(0, CANDIDATE_LIMIT + 1).filter((match) => match.element !== element);
  const part = closest(element, (ancestor) => {
    const parent = parentOf(ancestor);
    return !parent || others.some((other) => contains(parent, other.element));
  });
  const view = part && part !== element ? visibility.viewOf(part) : null;
  return view ? truncate(normalize(visibleTextIn(visibility, view)), AROUND_LIMIT) : "";
}
