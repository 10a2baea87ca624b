// Accessible names.
//
// "accname" is https://www.w3.org/TR/accname-1.2/; roles.js explains the other citations.

import { normalize, truncate } from "../dom/text.js";
import { childrenOf, isFrame, rootOf } from "../dom/tree.js";
import { takesText } from "./states.js";

/** @typedef {import("../read/visibility.js").Visibility} Visibility */
/** @typedef {import("../read/visibility.js").View} View */

export const NAME_LIMIT = 200;

/** WAI-ARIA #namefromcontent. "generic" is added so that a clickable element without a role has a name too. */
const NAMED_FROM_CONTENT =
  /^(button|link|heading|checkbox|radio|switch|option|tab|menuitem\w*|treeitem|tooltip|generic)$/;

/** @type {Record<string, string>} */
const DEFAULT_BUTTON_LABELS = { submit: "Submit", image: "Submit", reset: "Reset" };

/**
 * The accessible name of an element, after accname #computation-steps.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {string} role
 */
export function nameOf(visibility, view, role) {
  const { element } = view;
  const fromContent = NAMED_FROM_CONTENT.test(role) && !takesText(element);
  const name =
    nameFromLabels(visibility, element) ||
    attributeText(element, "aria-label") ||
    attributeText(element, "alt") ||
    inputButtonLabel(element) ||
    (fromContent && normalize(textIn(visibility, view, role !== "heading" && role !== "generic"))) ||
    attributeText(element, "placeholder") ||
    attributeText(element, "title") ||
    attributeText(element, "aria-placeholder") ||
    (fromContent && normalize(svgTitle(element) || generatedText(element) || visibleTextIn(visibility, view)));
  return truncate(name || "", NAME_LIMIT);
}

/**
 * @param {Element} element
 * @param {string} attribute
 */
function attributeText(element, attribute) {
  return normalize(element.getAttribute(attribute) ?? "");
}

/**
 * The elements that label an element.
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const referenced = ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
  if (referenced.length || element.getAttribute("aria-label")?.trim()) {
    return referenced;
  }
  if (element.matches("fieldset, table")) {
    return [...element.querySelectorAll(":scope > legend, :scope > caption")];
  }
  if (element.matches("input, select, textarea, button, meter, progress, output")) {
    return [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
  }
  return [];
}

/**
 * @param {Visibility} visibility
 * @param {Element} element
 */
function nameFromLabels(visibility, element) {
  const texts = labelsOf(element).map((label) => {
    const view = visibility.viewOf(label);
    return view ? textIn(visibility, view, true) : label.textContent;
  });
  return normalize(texts.join(" "));
}

/** @param {Element} element */
function inputButtonLabel(element) {
  if (!(element instanceof HTMLInputElement)) {
    return "";
  }
  if (element.type === "file") {
    return "Choose File";
  }
  if (!/^(button|submit|reset|image)$/.test(element.type)) {
    return "";
  }
  return normalize(element.value) || DEFAULT_BUTTON_LABELS[element.type] || "";
}

/**
 * The text that a person can see inside an element.
 * @param {Visibility} visibility
 * @param {View} view
 */
export function visibleTextIn(visibility, view) {
  return textIn(visibility, view, false);
}

/**
 * @param {Visibility} visibility
 * @param {View} view
 * @param {boolean} spoken whether to include what is there for screen readers only
 * @returns {string}
 */
function textIn(visibility, view, spoken) {
  let text = "";
  for (const child of childrenOf(view.element)) {
    if (text.length > 4 * NAME_LIMIT) {
      break;
    }
    if (child instanceof Text) {
      const kind = child.data.trim() ? visibility.classifyText(child, view) : "visible";
      if (kind === "visible" || (spoken && kind === "clipped")) {
        text += child.data;
      }
    } else if (child instanceof Element && !isFrame(child) && !child.matches("input, select, textarea")) {
      const inner = spoken && child.getAttribute("aria-hidden") === "true" ? null : visibility.childView(view, child);
      if (!inner) {
        continue;
      }
      const label = spoken && (child.getAttribute("aria-label") || child.getAttribute("alt") || svgTitle(child));
      const gap = inner.display === "inline" && child.localName !== "br" ? "" : " ";
      text += gap + (label || textIn(visibility, inner, spoken)) + gap;
    }
  }
  return text;
}

/** @param {Element} element */
function svgTitle(element) {
  return element instanceof SVGSVGElement ? element.querySelector(":scope > title")?.textContent : "";
}

/** @param {Element} element */
function generatedText(element) {
  if (element instanceof HTMLInputElement) {
    return "";
  }
  const contents = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return contents.map((content) => /^"([^"]*)"/.exec(content)?.[1] ?? "").join("");
}
