// Recognising the fields whose values must never reach a client.

import { isInputOrTextarea, takesText } from "../aria/states.js";
import { labelElementsOf } from "../dom/labels.js";
import { queryDeep, rootOf } from "../dom/tree.js";

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/i;

/**
 * A field that was once secret stays so. Otherwise a "show password" button would give it away.
 * @type {WeakSet<Element>}
 */
const knownSecrets = new WeakSet();

/**
 * The fields that the user has typed in while the tab was handed over to them.
 * @type {WeakSet<Element>}
 */
const typedByUser = new WeakSet();

let secretWords = /password/;

/** @param {string} pattern the words by which the consent gate recognises a secret field */
export function setSecretWords(pattern) {
  secretWords = new RegExp(pattern, "u");
}

/**
 * Everything that the page calls a field, as lower-case words with single spaces between them.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function wordsAbout(field) {
  const ids = (field.getAttribute("aria-labelledby") ?? "").split(" ");
  const labels = [...labelElementsOf(field), ...ids.flatMap((id) => rootOf(field).getElementById(id) ?? [])];
  // A textarea inside its label adds its content to the label's text.
  const labelTexts = labels.map((label) => label.textContent.replace(field.textContent, ""));
  return [field.name, field.id, field.placeholder, field.title, field.ariaLabel, ...labelTexts]
    .join(" ")
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2") // splits camelCase
    .toLowerCase()
    .replace(/\P{L}+/gu, " ");
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function looksSecret(field) {
  return (
    field.type === "password" ||
    SECRET_AUTOCOMPLETE.test(field.getAttribute("autocomplete") ?? "") ||
    secretWords.test(wordsAbout(field)) ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"))
  );
}

/** @param {Element} field */
export function noteTypedByUser(field) {
  typedByUser.add(field);
}

/**
 * Whether a field holds what could be a code: a few letters and digits, with at least one digit.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function holdsCode(field) {
  return /^[a-z\d -]{1,32}$/i.test(field.value) && /\d/.test(field.value) && !field.autocomplete.includes("username");
}

/** @param {Element} element */
export function isSecret(element) {
  if (!isInputOrTextarea(element) || !takesText(element)) {
    return false;
  }
  if (looksSecret(element)) {
    knownSecrets.add(element);
  }
  return knownSecrets.has(element) || (typedByUser.has(element) && holdsCode(element));
}

function secretElements() {
  return /** @type {HTMLInputElement[]} */ (queryDeep("input, textarea").filter(isSecret));
}

/**
 * The origin that a field's form is sent to.
 * @param {HTMLInputElement} field
 */
function siteOf(field) {
  return URL.parse(field.form?.getAttribute("action") ?? "", document.baseURI)?.origin ?? "";
}

/** The names and values of the page's secret fields, so that Go can keep them out of results. */
export function secretFields() {
  const fields = secretElements();
  return {
    values: fields.map((field) => field.value),
    names: fields.flatMap((field) => [field.name, field.id]),
    sites: [...new Set(fields.map(siteOf))],
  };
}

/** The secret fields whose values a picture would show. A password field shows only dots. */
export function legibleSecretFields() {
  return secretElements().filter(
    (field) => field.value && field.type !== "password" && field.checkVisibility({ visibilityProperty: true }),
  );
}
