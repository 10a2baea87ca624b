// What a cell of a table says: its visible text, the values of its fields, and the alt text of its pictures.

import { isChecked, isInputOrTextarea } from "../aria/states.js";
import { normalize } from "../dom/text.js";
import { childrenOf, isFrame } from "../dom/tree.js";
import { isSecret } from "../read/secrets.js";
import { isBoxVisible } from "../read/visibility.js";

/** @typedef {import("../read/visibility.js").View} View */
/** @typedef {import("../read/visibility.js").Visibility} Visibility */

const TICKABLE = 'input[type="checkbox"], input[type="radio"], [role="checkbox"], [role="switch"], [role="radio"]';

/**
 * @param {Visibility} visibility
 * @param {View} cell
 * @param {boolean} isHeader the fields in a header filter or select rows, and are no part of the column's name
 */
export function cellText(visibility, cell, isHeader) {
  const lines = contentOf(visibility, cell, isHeader).split("\n").map(normalize).filter(Boolean);
  return lines.join(isHeader ? " " : "\n").toWellFormed();
}

/**
 * @param {Visibility} visibility
 * @param {View} view
 * @param {boolean} isHeader
 */
function contentOf(visibility, view, isHeader) {
  let text = "";
  for (const child of childrenOf(view.element)) {
    if (child instanceof Element) {
      const childView = visibility.childView(view, child);
      text += childView ? elementText(visibility, childView, isHeader) : "";
    } else if (child instanceof Text && (!child.data.trim() || visibility.classifyText(child, view) === "visible")) {
      text += view.style.whiteSpaceCollapse === "collapse" ? child.data.replace(/\s+/g, " ") : child.data;
    }
  }
  return text;
}

/**
 * @param {Visibility} visibility
 * @param {View} view
 * @param {boolean} isHeader
 * @returns {string}
 */
function elementText(visibility, view, isHeader) {
  const { element, display } = view;
  if (element.matches(TICKABLE)) {
    // A styled checkbox is itself transparent, so its state counts even if it cannot be seen.
    const state = isChecked(element) ? "[x]" : "[ ]";
    return `${isHeader ? "" : ` ${state} `}${contentOf(visibility, view, isHeader)}`;
  }
  if (isInputOrTextarea(element) || element instanceof HTMLSelectElement) {
    return !isHeader && isBoxVisible(view) ? ` ${valueOf(element)} ` : "";
  }
  if (isFrame(element)) {
    return isBoxVisible(view) ? " [frame] " : "";
  }
  if (element.matches('img, svg, [role="img"]')) {
    const alt = element.getAttribute("alt") ?? element.ariaLabel ?? element.querySelector(":scope > title")?.textContent;
    if (alt) {
      return isBoxVisible(view) ? ` ${alt} ` : "";
    }
  }
  const content = contentOf(visibility, view, isHeader);
  if (display === "table-cell") {
    return `${content} `;
  }
  const staysInLine = element.localName !== "br" && /^(inline|contents|ruby)/.test(display);
  return staysInLine ? content : `\n${content}\n`;
}

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field */
function valueOf(field) {
  if (field instanceof HTMLSelectElement) {
    return [...field.selectedOptions].map((option) => option.label).join(", ");
  }
  if (isSecret(field)) {
    return "[secret]";
  }
  return field.type === "image" ? (field.getAttribute("alt") ?? "") : field.value;
}
