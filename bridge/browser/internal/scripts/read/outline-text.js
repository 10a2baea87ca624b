// The form in which an outline travels to Go.

import { idOf } from "../dom/ids.js";

/** @typedef {import("./outline.js").Item} Item */

const LINE_LIMIT = 2000;
/** Matches as much of a text as fits into a line, and ends at a space if it can. */
const ONE_LINE = new RegExp(`.{1,${LINE_LIMIT}}(?: |$)|.{1,${LINE_LIMIT}}`, "gu");

/**
 * Writes one line for each item. A line has four fields with tabs between them: the depth, the element's id or 0,
 * the role with the quoted name, and the states.
 * @param {Item[]} items
 * @param {boolean} controlsOnly
 */
export function renderOutline(items, controlsOnly) {
  /** @type {string[]} */
  const lines = [];

  /**
   * @param {Item} item
   * @param {number} depth
   */
  function visit(item, depth) {
    const { role } = item;
    const isWanted = !controlsOnly || item.control || role === "iframe" || (role === "option" && depth > 0);
    if (isWanted) {
      writeItem(item, depth, lines);
    }
    for (const child of item.children) {
      visit(child, isWanted ? depth + 1 : depth);
    }
  }

  for (const item of items) {
    visit(item, 0);
  }
  return lines.join("\n");
}

/**
 * How the outline spells an element, such as: button "Save"
 * @param {string} role
 * @param {string} [name]
 */
export function labelOf(role, name) {
  return name ? `${role} ${JSON.stringify(name)}` : role;
}

/**
 * Writes an item's own line. A long name goes on in lines of text below it.
 * @param {Item} item
 * @param {number} depth
 * @param {string[]} lines
 */
function writeItem({ role, name, element, states }, depth, lines) {
  const [first, ...rest] = name.length > LINE_LIMIT ? (name.match(ONE_LINE) ?? []) : [name];
  const id = element ? idOf(element) : 0;
  lines.push(`${depth}\t${id}\t${labelOf(role, first)}\t${states}`);
  for (const part of rest) {
    lines.push(`${depth + 1}\t0\ttext ${JSON.stringify(part)}\t`);
  }
}
