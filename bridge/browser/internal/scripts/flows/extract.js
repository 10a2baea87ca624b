// Reading the part of a page that a flow's step names.

import { isChecked, takesText } from "../aria/states.js";
import { elementOf } from "../dom/ids.js";
import { atOnce } from "../dom/slices.js";
import { normalize } from "../dom/text.js";
import { bodyOrRoot, closestMatch, contains, queryDeep } from "../dom/tree.js";
import { isCodeEditor } from "../dom/widgets.js";
import { codeOf } from "../read/code-editors.js";
import { contentOf } from "../read/content.js";
import { isSecret } from "../read/secrets.js";
import { requireReadableSize } from "../read/size.js";
import { deepCssPath } from "./generate-locators.js";
import { locate } from "./locate.js";

/** @typedef {import("./locator-queries.js").Locator} Locator */

const TABLES = 'table, [role="table"], [role="grid"]';
const FRAME_MARK = /\0\d+\0/g; // eslint-disable-line no-control-regex

/**
 * Reads one thing from an element, or from the page if there is no id.
 * @param {{id?: number, what: string, attribute: string}} request
 */
export function extractOne(request) {
  return withinLimit(readOne(request));
}

/**
 * @template T
 * @param {T} value
 */
function withinLimit(value) {
  requireReadableSize(JSON.stringify(value ?? null));
  return value;
}

/** @param {{id?: number, what: string, attribute: string}} request */
function readOne({ id, what, attribute }) {
  const element = id ? elementOf(id) : bodyOrRoot();
  switch (what) {
    case "url":
      return location.href;
    case "title":
      return normalize(document.title);
    case "value":
      return valueOf(element);
    case "attribute":
      return attributeOf(element, attribute);
    case "checked":
      return isChecked(element);
    case "table":
      return tableIn(element);
    default:
      return visibleText(element);
  }
}

/**
 * Says which part of an element a user means by picking it, and what that is now.
 * @param {Element} element
 */
export function readPicked(element) {
  if (element.matches('input[type="checkbox"], input[type="radio"], [aria-checked]')) {
    return { what: "checked", value: String(isChecked(element)) };
  }
  if (takesText(element) || element.matches("input, select")) {
    return { what: "value", value: valueOf(element) };
  }
  return { what: "text", value: visibleText(element) };
}

/**
 * Reads every match of the first locator that has any.
 * @param {{target: Locator[], what: string, attribute: string}} request
 */
export function extractAll({ target, what, attribute }) {
  const elements = firstMatches(target, what === "present" ? "all" : "");
  switch (what) {
    case "selectors":
      return withinLimit(elements.map((element) => deepCssPath(element)));
    case "list":
      return withinLimit(
        elements.map((element) => (attribute ? attributeOf(element, attribute) : visibleText(element))),
      );
    default:
      return elements.map(() => false); // Go only counts them.
  }
}

/**
 * @param {Locator[]} target
 * @param {string} purpose
 */
function firstMatches(target, purpose) {
  // When the named element is gone, a fallback that goes by position would find whatever has taken its place.
  const locators = target.filter((locator, index) => index === 0 || !isPositional(locator));
  for (const locator of locators) {
    const { elements } = locate(locator, purpose);
    if (elements.length) {
      return elements;
    }
  }
  return [];
}

/** @param {Locator} locator */
function isPositional({ by, value }) {
  return (by === "css" || by === "xpath") && /:nth-|\[\d+\]/.test(value);
}

/** @param {Element} element */
function visibleText(element) {
  if (isCodeEditor(element)) {
    return codeOf(element).toWellFormed();
  }
  const lines = atOnce(contentOf(element, false)).text.replace(FRAME_MARK, "").split("\n");
  return lines.map(normalize).filter(Boolean).join("\n").toWellFormed();
}

/** @param {Element} element */
function valueOf(element) {
  if (isSecret(element)) {
    return "••••••";
  }
  return "value" in element ? String(element.value) : visibleText(element);
}

/**
 * A field's "value" is its present value, not the attribute, which only holds the initial one.
 * @param {Element} element
 * @param {string} name
 */
function attributeOf(element, name) {
  const isFieldValue = name.toLowerCase() === "value" && element.matches("input, textarea, select");
  return isFieldValue ? valueOf(element) : element.getAttribute(name);
}

/** @param {Element} row */
function cellsOf(row) {
  return [...row.children].filter((cell) => cell.matches("td, th, [role]"));
}

/**
 * The text in each column of a row. A cell that spans several columns fills only the first.
 * @param {Element} row
 */
function columnTexts(row) {
  return cellsOf(row).flatMap((cell) => {
    const span = cell instanceof HTMLTableCellElement ? cell.colSpan : 1;
    return [visibleText(cell), ...Array.from({ length: span - 1 }, () => "")];
  });
}

/** @param {Element} row */
function isHeaderRow(row) {
  return row.closest("thead") !== null || cellsOf(row).every((cell) => cell.matches('th, [role="columnheader"]'));
}

/**
 * The key for a column: its heading, or its number if the heading is missing or repeats an earlier one.
 * @param {string[]} headings
 * @param {number} column
 */
function columnKey(headings, column) {
  const heading = headings[column];
  return heading && headings.indexOf(heading) === column ? heading : String(column + 1);
}

/**
 * Reads the table that an element is, or the first one that it holds, as one object for each row.
 * @param {Element} element
 */
function tableIn(element) {
  const table = element.matches(TABLES)
    ? element
    : queryDeep(TABLES).find((inner) => contains(element, inner) && inner.checkVisibility());
  if (!table) {
    return null;
  }
  const allRows = [...table.querySelectorAll('tr, [role="row"]')];
  const rows = allRows.filter((row) => closestMatch(row, TABLES) === table && row.checkVisibility());
  const firstBodyRow = rows.findIndex((row) => !isHeaderRow(row));
  if (firstBodyRow < 0) {
    return [];
  }
  const headings = firstBodyRow > 0 ? columnTexts(rows[firstBodyRow - 1]) : [];
  return rows.slice(firstBodyRow).map((row) => {
    return Object.fromEntries(columnTexts(row).map((text, column) => [columnKey(headings, column), text]));
  });
}
