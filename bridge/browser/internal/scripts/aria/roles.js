// Roles, as Chrome's accessibility tree has them.
//
// A citation names a specification and an anchor in it:
//   HTML-AAM  https://www.w3.org/TR/html-aam/
//   WAI-ARIA  https://www.w3.org/TR/wai-aria-1.2/

import { closest, isFrame } from "../dom/tree.js";

/** The elements whose role depends on nothing else. HTML-AAM has a row for each: #el-article, #el-button and so on. */
const ROLE_OF_TAG = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    blockquote: "blockquote",
    button: "button",
    caption: "caption",
    dd: "definition",
    details: "group",
    dialog: "dialog",
    dt: "term",
    fieldset: "group",
    figure: "figure",
    form: "form",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    img: "image",
    li: "listitem",
    main: "main",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    option: "option",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    search: "search",
    table: "table",
    td: "cell",
    textarea: "textbox",
    th: "columnheader",
    tr: "row",
    ul: "list",
    // HTML-AAM gives these no ARIA role, but a client needs to know that they are there.
    audio: "audio",
    canvas: "canvas",
    summary: "button",
    video: "video",
  }),
);

/** HTML-AAM #el-input-button, #el-input-checkbox and so on. Any other type is a textbox. */
const ROLE_OF_INPUT_TYPE = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    file: "button", // HTML-AAM #el-input-file gives no ARIA role. Chrome shows a button.
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
  }),
);

/** The roles of WAI-ARIA #widget_roles that a user operates directly. */
const CONTROL_ROLES = new Set([
  "button",
  "checkbox",
  "combobox",
  "link",
  "listbox",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "radio",
  "searchbox",
  "slider",
  "spinbutton",
  "switch",
  "tab",
  "textbox",
  "treeitem",
]);

/** The explicit roles that tell a client nothing: WAI-ARIA #none, #presentation, #generic and #rowgroup. */
const SILENT_ROLE = /^(none|presentation|generic|rowgroup|text)$/;

/**
 * Returns the element's role, or "" if it has none that is worth telling a client.
 * @param {Element} element
 * @returns {string}
 */
export function roleOf(element) {
  // Go treats a frame as a document with a site of its own, so a page can neither claim nor hide this role.
  if (isFrame(element)) {
    return "iframe";
  }
  const explicit = explicitRole(element);
  if (!explicit) {
    return implicitRole(element);
  }
  if (!SILENT_ROLE.test(explicit)) {
    return explicit;
  }
  // WAI-ARIA #conflict_resolution_presentation_none: a control keeps its role.
  const implicit = implicitRole(element);
  return isControl(implicit) ? implicit : "";
}

/**
 * WAI-ARIA #host_general_role.
 * @param {Element} element
 */
function explicitRole(element) {
  const role = element.getAttribute("role")?.trim().toLowerCase().split(" ")[0] ?? "";
  if (!/^[a-z]{3,20}$/.test(role) || role === "iframe") {
    return "";
  }
  return role === "img" ? "image" : role;
}

/**
 * HTML-AAM #html-element-role-mappings.
 * @param {Element} element
 */
function implicitRole(element) {
  const tag = element.localName;
  if (element instanceof HTMLInputElement) {
    // HTML-AAM #el-input-textetc-autocomplete: a field with a list of suggestions is a combobox.
    return element.list ? "combobox" : (ROLE_OF_INPUT_TYPE.get(element.type) ?? "textbox");
  }
  if (element instanceof HTMLSelectElement) {
    // HTML-AAM #el-select-listbox and #el-select-combobox.
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  }
  // HTML-AAM #el-a and #el-area.
  if ((tag === "a" || tag === "area") && element.hasAttribute("href")) {
    return "link";
  }
  // HTML-AAM #att-contenteditable only makes the element editable. It is a textbox here because a client can fill it.
  if (element.hasAttribute("contenteditable") && isEditingHost(element)) {
    return "textbox";
  }
  switch (tag) {
    case "header": // HTML-AAM #el-header-ancestorbody
      return isInSection(element) ? "" : "banner";
    case "footer": // HTML-AAM #el-footer-ancestorbody
      return isInSection(element) ? "" : "contentinfo";
    case "section": // HTML-AAM #el-section
      return element.matches("[aria-label], [aria-labelledby]") ? "region" : "";
    default:
      return ROLE_OF_TAG.get(tag) ?? "";
  }
}

/** @param {Element} element */
function isInSection(element) {
  return element.closest("article, aside, main, nav, section") !== null;
}

/**
 * Whether an element is the root of a rich-text editor.
 * @param {Element} element
 */
function isEditingHost(element) {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** @param {string} role */
export function isControl(role) {
  return CONTROL_ROLES.has(role);
}

/**
 * The control that a click on an element operates, if any: the element, an ancestor, or the control of a label.
 * @param {Element | null} start
 */
export function controlAround(start) {
  const found = closest(start, (element) => isControl(roleOf(element)) || controlOfLabel(element));
  return found && (controlOfLabel(found) ?? found);
}

/**
 * The control that an element labels, or null if it is no such label.
 * @param {Element} element
 */
export function controlOfLabel(element) {
  return element instanceof HTMLLabelElement ? element.control : null;
}
