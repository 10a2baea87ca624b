// Accessible names, as Chrome's accessibility tree has them. differences_test.go lists where they differ on purpose.
//
// "accname" is https://www.w3.org/TR/accname-1.2/; roles.js explains the other citations.

import { labelElementsOf } from "../dom/labels.js";
import { normalize, truncate } from "../dom/text.js";
import { childrenOf, isFrame, rootOf } from "../dom/tree.js";
import { codeEditorName } from "../dom/widgets.js";
import { takesText } from "./states.js";

/** @typedef {import("../read/visibility.js").Visibility} Visibility */
/** @typedef {import("../read/visibility.js").View} View */

/**
 * Which text a walk through an element's content collects.
 * - "visible": only what a person can see.
 * - "name": also what is there for screen readers, such as alt texts and clipped text.
 * - "label": like "name", but inside a label, where aria-labelledby is not followed again.
 * @typedef {"visible" | "name" | "label"} TextMode
 */

export const NAME_LIMIT = 200;

/** A walk stops once it has this much text. White space is collapsed only later, so this is more than a name holds. */
const RAW_TEXT_LIMIT = 4 * NAME_LIMIT;

/**
 * WAI-ARIA #namefromcontent, without rows and cells, whose content the outline shows anyway. "generic" is added so
 * that a clickable element without a role has a name too.
 */
const NAMED_FROM_CONTENT =
  /^(button|link|heading|checkbox|radio|switch|option|tab|menuitem\w*|treeitem|tooltip|generic)$/;

/** A string in a computed style, with its content in the first group. */
const CSS_STRING = /"((?:[^"\\]|\\.)*)"/.source;
/** The value of "content" that begins with a string, and the value that ends with an alternative text. */
const CONTENT_STRING = new RegExp(`^${CSS_STRING}`);
const CONTENT_ALTERNATIVE = new RegExp(` / ${CSS_STRING}$`);

/**
 * The accessible name of an element: the first step of accname #computation-steps that gives any text.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {string} role
 */
export function nameOf(visibility, view, role) {
  const { element } = view;
  const fromContent = NAMED_FROM_CONTENT.test(role) && !takesText(element);
  // A heading or a plain element is read as the page's text, so what a person cannot see stays out of its name.
  const mode = role === "heading" || role === "generic" ? "visible" : "name";
  const name =
    textOfLabels(visibility, labelsOf(element)) || // accname #comp_labelledby, #comp_host_language_label
    attributeText(element, "aria-label") || // accname #comp_label
    hostLanguageName(element) || // accname #comp_host_language_label
    (fromContent && normalize(textIn(visibility, view, mode))) || // accname #comp_name_from_content
    attributeText(element, "title") || // accname #comp_tooltip
    attributeText(element, "placeholder") || // HTML-AAM #att-placeholder
    attributeText(element, "aria-placeholder") || // WAI-ARIA #aria-placeholder
    normalize(codeEditorName(element)) ||
    (fromContent && lastResortName(visibility, view));
  return truncate(name || "", NAME_LIMIT);
}

/**
 * The text that a person can see inside an element.
 * @param {Visibility} visibility
 * @param {View} view
 */
export function visibleTextIn(visibility, view) {
  return textIn(visibility, view, "visible");
}

/**
 * The elements that label an element.
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  // accname #comp_labelledby and #comp_label both come before the labels of HTML.
  const referenced = referencedLabels(element);
  if (referenced.length || element.getAttribute("aria-label")?.trim()) {
    return referenced;
  }
  // HTML-AAM #el-legend and #el-caption.
  if (element.matches("fieldset, table")) {
    return [...element.querySelectorAll(":scope > legend, :scope > caption")];
  }
  // HTML-AAM #el-label.
  if (element.matches("input, select, textarea, button, meter, progress, output")) {
    return labelElementsOf(element);
  }
  return [];
}

/**
 * accname #comp_labelledby: an id that names nothing is skipped.
 * @param {Element} element
 */
function referencedLabels(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

/**
 * accname #comp_labelledby_foreach.
 * @param {Visibility} visibility
 * @param {Element[]} labels
 * @returns {string}
 */
function textOfLabels(visibility, labels) {
  const texts = labels.map((label) => {
    const view = visibility.viewOf(label);
    // accname #comp_hidden_not_referenced: a label counts even if it is not rendered.
    return textAlternative(label) || (view ? textIn(visibility, view, "label") : label.textContent);
  });
  return normalize(texts.join(" "));
}

/**
 * @param {Element} element
 * @param {string} attribute
 */
function attributeText(element, attribute) {
  return normalize(element.getAttribute(attribute) ?? "");
}

/**
 * accname #comp_host_language_label, for the names that come from an element's own markup.
 * @param {Element} element
 */
function hostLanguageName(element) {
  if (element instanceof HTMLInputElement) {
    return inputButtonName(element);
  }
  if (element instanceof HTMLOptionElement) {
    return normalize(element.label); // HTML-AAM #att-label
  }
  return imageName(element);
}

/**
 * HTML-AAM #el-input-button, #el-input-file, #el-input-image, #el-input-reset and #el-input-submit. The default labels
 * are Chrome's English ones in every language, so that a flow finds them on any machine.
 * @param {HTMLInputElement} input
 */
function inputButtonName(input) {
  switch (input.type) {
    case "button":
      return normalize(input.value);
    case "file":
      return "Choose File";
    case "image":
      return attributeText(input, "alt") || normalize(input.value) || attributeText(input, "title") || "Submit";
    case "reset":
      return normalize(input.value) || "Reset";
    case "submit":
      return normalize(input.value) || "Submit";
    default:
      return "";
  }
}

/**
 * HTML-AAM #att-alt and #att-title for an image; accname #comp_host_language_label for the <title> of a drawing.
 * @param {Element} element
 */
function imageName(element) {
  if (element instanceof SVGSVGElement) {
    return normalize(element.querySelector(":scope > title")?.textContent ?? "");
  }
  if (element instanceof HTMLImageElement || element instanceof HTMLAreaElement) {
    // An empty alt says that the image is decoration, so then the title does not count.
    return attributeText(element, element.hasAttribute("alt") ? "alt" : "title");
  }
  return "";
}

/**
 * What stands for an element, in place of its content, inside the name of another: accname #comp_label, and then
 * #comp_host_language_label.
 * @param {Element} element
 */
function textAlternative(element) {
  return attributeText(element, "aria-label") || imageName(element);
}

/**
 * accname #comp_name_from_content_for_each_child.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {TextMode} mode
 * @returns {string}
 */
function textIn(visibility, view, mode) {
  let text = "";
  for (const child of childrenOf(view.element)) {
    if (text.length > RAW_TEXT_LIMIT) {
      break;
    }
    if (child instanceof Text) {
      // accname #comp_text_node. Invisible text is left out, since it could carry orders that the user cannot see.
      const kind = child.data.trim() ? visibility.classifyText(child, view) : "visible";
      if (kind === "visible" || (kind === "clipped" && mode !== "visible")) {
        text += child.data;
      }
    } else if (child instanceof Element && !isSkipped(child, view.element, mode)) {
      const childView = visibility.childView(view, child);
      text += childView ? textOfChild(visibility, childView, mode) : "";
    }
  }
  return text;
}

/**
 * Whether a child adds nothing to its parent's text.
 * @param {Element} child
 * @param {Element} parent
 * @param {TextMode} mode
 */
function isSkipped(child, parent, mode) {
  // accname #comp_embedded_control would add a field's value. That may be a secret, and it changes as a client types.
  if (isFrame(child) || child.matches("input, select, textarea")) {
    return true;
  }
  if (mode === "visible") {
    return false;
  }
  // WAI-ARIA #treeitem: the group inside an item holds other items. Chrome leaves them out of its name.
  const isSubtree = child.getAttribute("role") === "group" && parent.getAttribute("role") === "treeitem";
  return isSubtree || child.getAttribute("aria-hidden") === "true"; // accname #comp_hidden_not_referenced
}

/**
 * accname #comp_name_from_content_for_each_child_recursion. As in Chrome, spaces surround all but inline text.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {TextMode} mode
 */
function textOfChild(visibility, view, mode) {
  const { element } = view;
  if (mode !== "visible") {
    const labels = mode === "name" ? referencedLabels(element) : [];
    const alternative = textOfLabels(visibility, labels) || textAlternative(element);
    if (alternative) {
      return ` ${alternative} `;
    }
  }
  const text = textIn(visibility, view, mode);
  return view.display === "inline" && element.localName !== "br" ? text : ` ${text} `;
}

/**
 * Names a control that would have no name otherwise: by text that aria-hidden hides, by the tooltip of its icon, by the
 * custom element whose button it is, or by its generated content.
 * @param {Visibility} visibility
 * @param {View} view
 */
function lastResortName(visibility, view) {
  const { element } = view;
  const root = rootOf(element);
  const host = root instanceof ShadowRoot ? root.host : null;
  const hostName = host && (attributeText(host, "aria-label") || attributeText(host, "title"));
  const tooltip = element.querySelector("[title]")?.getAttribute("title");
  return normalize(visibleTextIn(visibility, view).trim() || tooltip || hostName || generatedText(element));
}

/**
 * accname #comp_name_from_content_pseudo_element. It is a last resort here, because most generated content is a
 * character of an icon font.
 * @param {Element} element
 */
function generatedText(element) {
  if (element instanceof HTMLInputElement) {
    return ""; // A restyled checkbox draws its tick all the time, and only changes the colour.
  }
  const texts = ["::before", "::after"].map((pseudo) => {
    const { content } = getComputedStyle(element, pseudo);
    const match = CONTENT_ALTERNATIVE.exec(content) ?? CONTENT_STRING.exec(content);
    return match?.[1].replace(/\\(["\\])/g, "$1") ?? "";
  });
  return texts.join("");
}
