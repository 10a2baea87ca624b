// Reads the controls out of a page's outline, and finds those that some words name.
/** @import { Token } from "./text.js" */
import { Fit, fitOf, isForm, textOf, wordsOf } from "./text.js";
import { AFTER_NAME, BEFORE_NAME, OPPOSITE } from "./vocabulary.js";

/**
 * @typedef {object} Control
 * @property {"text" | "list" | "box" | "radio" | "option" | "group" | "button"} kind A group holds radio buttons.
 * @property {string} role
 * @property {string} name
 * @property {string} ref
 * @property {boolean} secret
 * @property {Control[]} options those of a list or a group
 */

/** A shorter part says too little of a name: "check out" must not tick "Check out as guest". */
const SHORTEST_PART = 4;

const LINE = /^( *)- (\w+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[ref=(ref_\d+)\])?((?: \[[^\]]*\])*)/gm;

/** @type {Record<string, Control["kind"]>} */
const KINDS = {
  textbox: "text",
  searchbox: "text",
  spinbutton: "text",
  slider: "text",
  combobox: "list",
  listbox: "list",
  checkbox: "box",
  switch: "box",
  menuitemcheckbox: "box",
  radio: "radio",
  menuitemradio: "radio",
  option: "option",
  group: "group",
  radiogroup: "group",
  button: "button",
  link: "button",
  tab: "button",
  menuitem: "button",
  treeitem: "button",
  generic: "button",
};

/**
 * @param {string} outline
 * @returns {Control[]}
 */
export function controlsOf(outline) {
  /** @type {Control[]} */
  const controls = [];
  /** @type {{ depth: number, control: Control }[]} the lists and groups around the present line */
  let holders = [];
  for (const [, indent, role, name = '""', ref = "", states] of outline.matchAll(LINE)) {
    holders = holders.filter(({ depth }) => depth < indent.length);
    if (!Object.hasOwn(KINDS, role)) {
      continue;
    }
    const control = { kind: KINDS[role], role, name: JSON.parse(name), ref, secret: states.includes("[secret]"), options: [] };
    if (control.kind === "option" || control.kind === "radio") {
      holders.at(-1)?.control.options.push(control);
    }
    if (control.kind === "list" || control.kind === "group") {
      holders.push({ depth: indent.length, control });
    }
    controls.push(control);
  }
  return controls.filter(({ kind, ref, options }) => (kind === "group" ? options.length > 0 : ref !== ""));
}

/**
 * Returns those that some tokens name best, with or without words such as "the … button", and how well.
 * @template {{ name: string }} Named
 * @param {Named[]} candidates
 * @param {Token[]} tokens
 * @returns {{ found: Named[], fit: number }}
 */
export function bestNamed(candidates, tokens) {
  let best = { found: /** @type {Named[]} */ ([]), fit: Fit.NONE };
  for (const text of spellings(tokens)) {
    const fits = candidates.map(({ name }) => fitOf(text, name));
    const fit = fits.reduce((highest, one) => Math.max(highest, one), Fit.NONE);
    if (fit > best.fit) {
      best = { found: candidates.filter((_, index) => fits[index] === fit), fit };
    }
  }
  return best;
}

/**
 * Lists what some tokens may name, as they lose the words around a name one by one. The longest comes first.
 * @param {Token[]} tokens
 */
function spellings(tokens) {
  const mostBefore = tokens.length - BEFORE_NAME.trimStart(tokens).length;
  const mostAfter = tokens.length - AFTER_NAME.trimEnd(tokens).length;
  const all = [];
  for (let before = 0; before <= mostBefore; before++) {
    for (let after = 0; after <= mostAfter && before + after < tokens.length; after++) {
      all.push(textOf(tokens.slice(before, tokens.length - after)));
    }
  }
  return all.sort((one, other) => other.length - one.length);
}

/**
 * Whether a match leaves no doubt. A part of a name does only if nothing else has it, and if the rest cannot turn it round.
 * @param {{ found: { name: string }[], fit: number }} match
 * @param {Token[]} tokens
 */
export function isClear({ found, fit }, tokens) {
  const text = textOf(tokens);
  return found.length === 1 && (fit > Fit.PART || (text.length >= SHORTEST_PART && !addsOpposite(found[0].name, text)));
}

/**
 * Whether a text has a word such as "not" or "unsubscribe" that a part of it lacks.
 * @param {string} whole
 * @param {string} part
 */
export function addsOpposite(whole, part) {
  const partWords = wordsOf(part);
  return wordsOf(whole).some((word) => OPPOSITE.test(word) && !partWords.some((other) => isForm(other, word)));
}
