// Roles, as Chrome's accessibility tree has them. differences_test.go lists where they differ on purpose.
//
// A citation names a specification and an anchor in it:
//   HTML-AAM  https://www.w3.org/TR/html-aam/
//   WAI-ARIA  https://www.w3.org/TR/wai-aria-1.2/

import { closest, isFrame } from "../dom/tree.js";
import { codeEditorOfInput, isCodeEditor } from "../dom/widgets.js";

/** The elements whose role depends on nothing else. HTML-AAM has a row for each: #el-article, #el-button and so on. */
const ROLE_OF_TAG = new Map(
  Object.entries({
    article: "article",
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
    textarea: "textbox",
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
const SILENT_ROLE = /^(none|presentation|generic|rowgroup)$/;

/** WAI-ARIA #role_definitions without the abstract roles, and the roles of WAI-ARIA 1.3 that Chrome has. */
const VALID_ROLES = new Set([
  ...CONTROL_ROLES,
  ...(
    "alert alertdialog application article banner blockquote caption cell code columnheader comment complementary " +
    "contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell " +
    "group heading image img insertion list listitem log main mark marquee math menu menubar meter navigation none " +
    "note paragraph presentation progressbar radiogroup region row rowgroup rowheader scrollbar search " +
    "sectionfooter sectionheader separator status strong subscript suggestion superscript table tablist tabpanel " +
    "term time timer toolbar tooltip tree treegrid"
  ).split(" "),
]);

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
  if (isCodeEditor(element)) {
    return "textbox";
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
 * WAI-ARIA #document-handling_author-errors_roles: the first word of the attribute that is a valid role.
 * @param {Element | null} element
 */
function explicitRole(element) {
  const words = element?.getAttribute("role")?.toLowerCase().split(/\s+/);
  const role = words?.find((word) => VALID_ROLES.has(word)) ?? "";
  return role === "img" ? "image" : role;
}

/**
 * HTML-AAM #html-element-role-mappings.
 * @param {Element} element
 */
export function implicitRole(element) {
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
  return ROLE_OF_TAG.get(tag) ?? contextualRole(element);
}

/**
 * The role of an element whose role depends on its ancestors, or on whether it has a name.
 * @param {Element} element
 */
function contextualRole(element) {
  switch (element.localName) {
    case "header": // HTML-AAM #el-header-ancestorbody
      return element.closest("article, aside, main, nav, section") ? "" : "banner";
    case "footer": // HTML-AAM #el-footer-ancestorbody
      return element.closest("article, aside, main, nav, section") ? "" : "contentinfo";
    case "aside": // HTML-AAM #el-aside
      return element.parentElement?.closest("article, aside, nav, section") && !isNamed(element) ? "" : "complementary";
    case "section": // HTML-AAM #el-section
      return isNamed(element) ? "region" : "";
    case "li": // HTML-AAM #el-li. WAI-ARIA #presentation passes from a list to its items.
      return isPresentational(explicitRole(element.closest("ul, ol, menu"))) ? "" : "listitem";
    case "tr":
    case "td":
    case "th":
      return roleInTable(element);
    default:
      return "";
  }
}

/** @param {string} role */
function isPresentational(role) {
  return role === "none" || role === "presentation";
}

/** @param {Element} element */
function isNamed(element) {
  return ["aria-label", "aria-labelledby", "title"].some((attribute) => element.getAttribute(attribute)?.trim());
}

/** @param {Element} element a row or a cell */
function roleInTable(element) {
  const tableRole = explicitRole(element.closest("table"));
  // WAI-ARIA #presentation passes from a table to its rows and cells.
  if (isPresentational(tableRole)) {
    return "";
  }
  switch (element.localName) {
    case "tr": // HTML-AAM #el-tr
      return "row";
    case "td": // HTML-AAM #el-td and #el-td-gridcell
      return tableRole === "grid" || tableRole === "treegrid" ? "gridcell" : "cell";
    default: // HTML-AAM #el-th-rowheader and #el-th-columnheader
      return isRowHeader(element) ? "rowheader" : "columnheader";
  }
}

/**
 * Without a scope, a header belongs to its row if a data cell beside it has content.
 * @param {Element} header
 */
function isRowHeader(header) {
  const scope = header.getAttribute("scope")?.toLowerCase() ?? "";
  if (/^(row|col)(group)?$/.test(scope)) {
    return scope.startsWith("row");
  }
  const neighbours = [header.previousElementSibling, header.nextElementSibling];
  return neighbours.some((cell) => cell?.localName === "td" && cell.hasChildNodes());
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
  return found && (controlOfLabel(found) ?? codeEditorOfInput(found) ?? found);
}

/**
 * The control that an element labels, or null if it is no such label.
 * @param {Element} element
 */
export function controlOfLabel(element) {
  return element instanceof HTMLLabelElement ? element.control : null;
}
