// The roles and names that the first release gave to elements. Flows that were recorded with it store them in their
// locators, so a locator matches these too. Never change these rules: a mended rule belongs in the folder aria.

import { labelsOf, NAME_LIMIT } from "../aria/names.js";
import { implicitRole, isControl } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { normalize, truncate } from "../dom/text.js";
import { childrenOf, isFrame } from "../dom/tree.js";
import { identify } from "../read/describe.js";

/** @typedef {import("../read/visibility.js").Visibility} Visibility */
/** @typedef {import("../read/visibility.js").View} View */

/** These tags have their role wherever they are. */
const FIXED_ROLE_OF_TAG = new Map(
  Object.entries({ aside: "complementary", li: "listitem", td: "cell", th: "columnheader", tr: "row" }),
);

const ROLE_WORDS_THAT_SILENCE = /^(none|presentation|generic|rowgroup|text)$/;

const ROLES_NAMED_BY_CONTENT =
  /^(button|link|heading|checkbox|radio|switch|option|tab|menuitem\w*|treeitem|tooltip|generic)$/;

/** @type {Record<string, string>} */
const DEFAULT_BUTTON_LABELS = { submit: "Submit", image: "Submit", reset: "Reset" };

/**
 * The former counterpart of identify.
 * @param {Element} element
 * @param {Visibility} visibility
 * @returns {{role: string, name: string}}
 */
export function formerIdentity(element, visibility) {
  const present = identify(element, visibility);
  const view = visibility.viewOf(present.control) ?? visibility.viewOf(element);
  if (present.role === "page" || present.role === "iframe") {
    return present;
  }
  const role = formerRoleOf(present.control) || "generic";
  return { role, name: view ? formerNameOf(visibility, view, role) || present.text : "" };
}

/**
 * The former counterpart of roleOf.
 * @param {Element} element
 */
export function formerRoleOf(element) {
  if (isFrame(element)) {
    return "iframe";
  }
  const word = element.getAttribute("role")?.trim().toLowerCase().split(" ")[0] ?? "";
  const isSilent = ROLE_WORDS_THAT_SILENCE.test(word);
  if (!isSilent && /^[a-z]{3,20}$/.test(word) && word !== "iframe") {
    return word === "img" ? "image" : word;
  }
  const implicit = implicitRole(element);
  if (isControl(implicit)) {
    return implicit;
  }
  if (isSilent) {
    return "";
  }
  if (element.localName === "section") {
    return element.matches("[aria-label], [aria-labelledby]") ? "region" : "";
  }
  return FIXED_ROLE_OF_TAG.get(element.localName) ?? implicit;
}

/**
 * The former counterpart of nameOf.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {string} role
 */
export function formerNameOf(visibility, view, role) {
  const { element } = view;
  const attribute = (/** @type {string} */ key) => normalize(element.getAttribute(key) ?? "");
  const fromContent = ROLES_NAMED_BY_CONTENT.test(role) && !takesText(element);
  const name =
    labelText(visibility, element) ||
    attribute("aria-label") ||
    attribute("alt") ||
    buttonLabel(element) ||
    (fromContent && normalize(contentText(visibility, view, role !== "heading" && role !== "generic"))) ||
    attribute("placeholder") ||
    attribute("title") ||
    attribute("aria-placeholder") ||
    (fromContent && normalize(svgTitle(element) || pseudoText(element) || contentText(visibility, view, false)));
  return truncate(name || "", NAME_LIMIT);
}

/**
 * @param {Visibility} visibility
 * @param {Element} element
 */
function labelText(visibility, element) {
  const texts = labelsOf(element).map((label) => {
    const view = visibility.viewOf(label);
    return view ? contentText(visibility, view, true) : label.textContent;
  });
  return normalize(texts.join(" "));
}

/** @param {Element} element */
function buttonLabel(element) {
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
 * @param {Visibility} visibility
 * @param {View} view
 * @param {boolean} spoken whether to include what is there for screen readers only
 * @returns {string}
 */
function contentText(visibility, view, spoken) {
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
      text += gap + (label || contentText(visibility, inner, spoken)) + gap;
    }
  }
  return text;
}

/** @param {Element} element */
function svgTitle(element) {
  return element instanceof SVGSVGElement ? element.querySelector(":scope > title")?.textContent : "";
}

/** @param {Element} element */
function pseudoText(element) {
  if (element instanceof HTMLInputElement) {
    return "";
  }
  const contents = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return contents.map((content) => /^"([^"]*)"/.exec(content)?.[1] ?? "").join("");
}
