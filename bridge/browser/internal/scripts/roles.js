// Roles and states, as Chrome's accessibility tree has them.

import { closest, isFrame, queryDeep } from "./nodes.js";

/**
 * @param {string} pairs
 * @returns {Map<string, string>}
 */
function table(pairs) {
  return new Map(pairs.split(" ").map((pair) => [pair.split(":")[0], pair.split(":")[1] ?? pair]));
}

const TAG_ROLES = table(
  "button summary:button textarea:textbox option img:image h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading " +
    "p:paragraph ul:list ol:list menu:list li:listitem table tr:row td:cell th:columnheader caption nav:navigation main " +
    "aside:complementary article form search dialog fieldset:group details:group blockquote figure progress:progressbar meter " +
    "output:status canvas video audio dt:term dd:definition",
);
const INPUT_ROLES = table(
  "button submit:button reset:button image:button file:button checkbox radio range:slider number:spinbutton search:searchbox",
);
const CONTROLS = table(
  "button link textbox searchbox combobox listbox checkbox radio switch slider spinbutton option tab menuitem " +
    "menuitemcheckbox menuitemradio treeitem",
);

/** @param {Element} element */
export function isEditor(element) {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

/**
 * The element's role, or "" if it has none worth telling.
 * @param {Element} element
 * @returns {string}
 */
export function roleOf(element) {
  const tag = element.localName;
  if (isFrame(element)) return "iframe";
  const explicit = element.getAttribute("role")?.trim().toLowerCase().split(" ")[0] ?? "";
  const plain = /^(none|presentation|generic|rowgroup|text)$/.test(explicit);
  if (!plain && /^[a-z]{3,20}$/.test(explicit) && explicit !== "iframe") return explicit === "img" ? "image" : explicit;
  if (element instanceof HTMLInputElement) return element.list ? "combobox" : (INPUT_ROLES.get(element.type) ?? "textbox");
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if ((tag === "a" || tag === "area") && element.hasAttribute("href")) return "link";
  if (element.hasAttribute("contenteditable") && isEditor(element)) return "textbox";
  if (plain && !CONTROLS.has(TAG_ROLES.get(tag) ?? "")) return "";
  if (tag === "header" || tag === "footer") {
    if (element.closest("article, aside, main, nav, section")) return "";
    return tag === "header" ? "banner" : "contentinfo";
  }
  if (tag === "section") return element.matches("[aria-label], [aria-labelledby]") ? "region" : "";
  return TAG_ROLES.get(tag) ?? "";
}

/** @param {string} role */
export function isControl(role) {
  return CONTROLS.has(role);
}

/**
 * The control that a click on an element works, if any.
 * @param {Element | null} element
 */
export function controlAround(element) {
  const found = closest(element, (e) => isControl(roleOf(e)) || (e instanceof HTMLLabelElement && e.control));
  return found instanceof HTMLLabelElement ? (found.control ?? found) : found;
}

/**
 * Whether keys put text into an element.
 * @param {Element} element
 */
export function takesText(element) {
  if (element instanceof HTMLInputElement) return /^(text|search|email|url|tel|password|number)$/.test(element.type);
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

/** @param {Element} element */
export function isDisabled(element) {
  return element.matches(":disabled") || closest(element, (e) => e.getAttribute("aria-disabled") === "true") !== null;
}

/** @param {Element} element */
export function isChecked(element) {
  const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  return native ? element.checked : element.getAttribute("aria-checked") === "true";
}

/**
 * Fields that were once secret, so that "show password" does not give them away.
 * @type {WeakSet<Element>}
 */
const secretFields = new WeakSet();

let secretWords = /password/;

/** @param {string} source the pattern by which the gate knows a secret field */
export function setSecretWords(source) {
  secretWords = new RegExp(source, "u");
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function wordsAbout(field) {
  const root = /** @type {Document} */ (field.getRootNode());
  const labels = [...(field.labels ?? []), ...(field.getAttribute("aria-labelledby") ?? "").split(" ").flatMap((id) => root.getElementById(id) ?? [])];
  const ownText = (/** @type {Element} */ label) => label.textContent.replace(field.textContent, ""); // a textarea's content is no label
  const texts = [field.name, field.id, field.placeholder, field.title, field.ariaLabel, ...labels.map(ownText)];
  return texts.join(" ").normalize("NFKC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().replace(/\P{L}+/gu, " ");
}

/** @param {Element} element */
export function isSecret(element) {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) || !takesText(element)) return false;
  if (
    element.type === "password" ||
    /password|one-time-code|cc-(number|csc|exp)/i.test(element.getAttribute("autocomplete") ?? "") ||
    secretWords.test(wordsAbout(element)) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"))
  ) {
    secretFields.add(element);
  }
  return secretFields.has(element);
}

/** What the page's secret fields are called and hold, so that Go can keep that out of results. */
export function secretFieldsNow() {
  const fields = /** @type {HTMLInputElement[]} */ (queryDeep("input, textarea").filter(isSecret));
  return { values: fields.map((field) => field.value), names: fields.flatMap((field) => [field.name, field.id]) };
}
