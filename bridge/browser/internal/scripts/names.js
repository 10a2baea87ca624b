// Accessible names.

import { childrenOf, isFrame } from "./nodes.js";
import { takesText } from "./roles.js";

export const NAME_LIMIT = 200;

const NAMED_BY_CONTENT = /^(button|link|heading|checkbox|radio|switch|option|tab|menuitem\w*|treeitem|tooltip|generic)$/;

/**
 * One line, without the characters that take no room and can carry a hidden message.
 * @param {string} text
 */
export function tidy(text) {
  return text
    .replace(/[\u{e0000}-\u{e007f}\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * @param {string} text
 * @param {number} limit
 */
export function capped(text, limit) {
  return (text.length > limit ? `${text.slice(0, limit)}…` : text).toWellFormed();
}

/**
 * The text inside an element.
 * @param {import("./sight.js").Sight} sight
 * @param {import("./sight.js").View} view
 * @param {boolean} spoken whether to include what is there for screen readers only
 * @returns {string}
 */
export function textIn(sight, view, spoken) {
  let text = "";
  for (const child of childrenOf(view.element)) {
    if (text.length > 4 * NAME_LIMIT) break;
    if (child instanceof Text) {
      const verdict = child.data.trim() ? sight.judge(child, view) : "seen";
      if (verdict === "seen" || (spoken && verdict === "aside")) text += child.data;
    } else if (child instanceof Element && !isFrame(child) && !child.matches("input, select, textarea")) {
      const inner = spoken && child.getAttribute("aria-hidden") === "true" ? null : sight.inside(view, child);
      if (!inner) continue;
      const label = spoken && (child.getAttribute("aria-label") || child.getAttribute("alt") || svgTitle(child));
      const gap = inner.display === "inline" && child.localName !== "br" ? "" : " ";
      text += gap + (label || textIn(sight, inner, spoken)) + gap;
    }
  }
  return text;
}

/** @param {Element} element */
function svgTitle(element) {
  return element instanceof SVGSVGElement ? element.querySelector(":scope > title")?.textContent : "";
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const named = ids.flatMap((id) => root.getElementById(id) ?? []);
  if (named.length || element.getAttribute("aria-label")?.trim()) return named;
  if (element.matches("fieldset, table")) return [...element.querySelectorAll(":scope > legend, :scope > caption")];
  const labels = element.matches("input, select, textarea, button, meter, progress, output") && /** @type {HTMLInputElement} */ (element).labels;
  return labels ? [...labels] : [];
}

/**
 * @param {import("./sight.js").Sight} sight
 * @param {import("./sight.js").View} view
 * @param {string} role
 */
export function nameOf(sight, view, role) {
  const { element } = view;
  const attribute = (/** @type {string} */ name) => tidy(element.getAttribute(name) ?? "");
  const labelText = (/** @type {Element} */ label) => {
    const shown = sight.of(label);
    return shown ? textIn(sight, shown, true) : (label.textContent ?? "");
  };
  const byContent = NAMED_BY_CONTENT.test(role) && !takesText(element);
  const name =
    tidy(labelsOf(element).map(labelText).join(" ")) ||
    attribute("aria-label") ||
    attribute("alt") ||
    (element instanceof HTMLInputElement ? buttonValue(element) : "") ||
    (byContent ? tidy(textIn(sight, view, role !== "heading" && role !== "generic")) : "") ||
    attribute("placeholder") ||
    attribute("title") ||
    attribute("aria-placeholder") ||
    (byContent ? tidy(svgTitle(element) || generatedText(element) || textIn(sight, view, false)) : "");
  return capped(name, NAME_LIMIT);
}

/** @param {HTMLInputElement} input */
function buttonValue(input) {
  if (input.type === "file") return "Choose File";
  if (!/^(button|submit|reset|image)$/.test(input.type)) return "";
  return tidy(input.value) || { submit: "Submit", image: "Submit", reset: "Reset" }[input.type] || "";
}

/** @param {Element} element */
function generatedText(element) {
  if (element instanceof HTMLInputElement) return ""; // a tick that is always drawn, in some colour, says nothing
  return ["::before", "::after"].map((part) => /^"([^"]*)"/.exec(getComputedStyle(element, part).content)?.[1] ?? "").join("");
}
