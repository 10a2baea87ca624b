// Finds, in a page's outline, the control that the user named.
import { folded, unquoted } from "./commands.js";

/** @typedef {{ role: string, name: string, ref: string }} Control */

const LINE = /^ *- (\w+)(?: ("(?:[^"\\]|\\.)*"))? \[ref=(ref_\d+)\]/gm;
const FIELDS = new Set(["textbox", "searchbox", "combobox", "spinbutton"]);
const KIND_BEFORE = /^(?:(?:the|button|link|field|кнопк[ауе]|ссылк[ауе]|поле|строку|nút|nut|liên kết|ô|trường)\s+)+/iu;
const KIND_AFTER = /\s(?:button|link|field|box|bar)$/i;

/**
 * Returns the controls that fit a name best: those with just that name, else those that have it as whole words, else as a part.
 * @param {string} outline
 * @param {string} said such as: the Send button
 * @param {boolean} fieldsOnly
 * @returns {Control[]}
 */
export function controlsNamed(outline, said, fieldsOnly) {
  const controls = [...outline.matchAll(LINE)]
    .map(([, role, name = '""', ref]) => ({ role, ref, name: String(JSON.parse(name)) }))
    .filter(({ role }) => (fieldsOnly ? FIELDS.has(role) : role !== "iframe"));
  const names = [unquoted(said), unquoted(said.replace(KIND_BEFORE, "").replace(KIND_AFTER, ""))].filter(folded);
  /** @param {string} text */
  const words = (text) => ` ${folded(text).replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  /** @type {((name: string, wanted: string) => boolean)[]} */
  const fits = [
    (name, wanted) => name.normalize().toLowerCase() === wanted.toLowerCase(),
    (name, wanted) => folded(name) === folded(wanted),
    (name, wanted) => words(wanted).trim() !== "" && words(name).includes(words(wanted)),
    (name, wanted) => folded(name).includes(folded(wanted)),
  ];
  for (const fit of fits) {
    for (const wanted of names) {
      const found = controls.filter(({ name }) => fit(name, wanted));
      if (found.length > 0) return found;
    }
  }
  return [];
}
