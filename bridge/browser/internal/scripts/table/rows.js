// The rows that a table or an ARIA grid has in the page at this moment.

import { childrenOf, closestMatch } from "../dom/tree.js";
import { isBoxVisible, Visibility } from "../read/visibility.js";
import { cellText } from "./cell-text.js";

/** @typedef {import("../read/visibility.js").View} View */

/**
 * @typedef {object} Cell
 * @property {Element} element
 * @property {string} text
 * @property {number} column from 1, or 0 if the page does not say
 * @property {number} width how many columns it spans
 * @property {number} height how many rows it spans
 */

/**
 * A row, or the part of one that a grid draws apart, such as its pinned columns.
 * @typedef {object} Row
 * @property {Element} element
 * @property {number} index from 1, or 0 if the page does not say
 * @property {boolean} isHeader
 * @property {Cell[]} cells
 * @property {DOMRect} box
 */

/**
 * @typedef {object} FoundRows
 * @property {Row[]} rows
 * @property {Element[]} containers the table, and all that lies between it and its rows
 */

const ROW = 'tr:not([role="presentation"], [role="none"]), [role="row"]';
const CELL = 'td, th, [role="cell"], [role="gridcell"], [role="columnheader"], [role="rowheader"]';
const COLUMN_HEADER = 'th:not([scope^="row"], [role="rowheader"]), [role="columnheader"]';

/**
 * The value of an attribute that counts something, or 0.
 * @param {Element} element
 * @param {string} name
 */
export function countIn(element, name) {
  return Math.max(Number.parseInt(element.getAttribute(name) ?? "", 10) || 0, 0);
}

/**
 * The outermost rendered elements inside a view that match a selector.
 * @param {Visibility} visibility
 * @param {View} view
 * @param {string} selector
 * @returns {View[]}
 */
export function viewsIn(visibility, view, selector) {
  return childrenOf(view.element).flatMap((child) => {
    const childView = child instanceof Element && visibility.childView(view, child);
    if (!childView) {
      return [];
    }
    return childView.element.matches(selector) ? childView : viewsIn(visibility, childView, selector);
  });
}

/**
 * Reads the rows that can be seen. A table inside a cell is only that cell's text.
 * @param {Element} table
 * @returns {import("../dom/slices.js").Walk<FoundRows>}
 */
export function* readRows(table) {
  const visibility = new Visibility();
  const view = visibility.viewOf(table);
  /** @type {FoundRows} */
  const found = { rows: [], containers: [] };
  if (view) {
    yield* addRowsIn(visibility, view, found);
  }
  markFilterRow(visibility, found.rows);
  return found;
}

/**
 * @param {Visibility} visibility
 * @param {View} container
 * @param {FoundRows} found
 * @returns {import("../dom/slices.js").Walk<void>}
 */
function* addRowsIn(visibility, container, found) {
  found.containers.push(container.element);
  for (const child of childrenOf(container.element)) {
    if (visibility.isPauseDue(child)) {
      yield* visibility.pause(container, child);
    }
    const view = child instanceof Element ? visibility.childView(container, child) : null;
    if (view?.element.matches(ROW)) {
      const row = readRow(visibility, view);
      if (row) {
        found.rows.push(row);
      }
    } else if (view) {
      yield* addRowsIn(visibility, view, found);
    }
  }
}

/**
 * A grid may have a row of filter fields in the group of its headers. That is a header too, and names no column.
 * @param {Visibility} visibility
 * @param {Row[]} rows
 */
function markFilterRow(visibility, rows) {
  const group = rows[0]?.isHeader ? rows[0].element.parentElement : null;
  const grouped = rows.filter((row) => row.element.parentElement === group);
  const others = grouped.filter((row) => !row.isHeader);
  if (others.length !== 1 || grouped.length === rows.length || group?.localName === "tbody") {
    return;
  }
  const [filters] = others;
  const view = visibility.viewOf(filters.element);
  if (!view || cellText(visibility, view, true)) {
    return;
  }
  for (const part of rows.filter((row) => row === filters || (row.index && row.index === filters.index))) {
    part.isHeader = true;
    part.cells = part.cells.map((cell) => ({ ...cell, text: "" }));
  }
}

/**
 * @param {Visibility} visibility
 * @param {View} view
 * @returns {Row | null}
 */
function readRow(visibility, view) {
  const { element } = view;
  const cellViews = viewsIn(visibility, view, CELL);
  const namesColumn = cellViews.map((cell) => cell.element.matches(COLUMN_HEADER));
  // The corner of a table with both kinds of header is often an empty cell.
  const hasOnlyHeaders = namesColumn.every((names, at) => names || (at === 0 && !cellViews[0].element.textContent.trim()));
  const isHeader = (hasOnlyHeaders && namesColumn.includes(true)) || element.parentElement?.localName === "thead";
  const cells = cellViews.map((cell) => readCell(visibility, cell, isHeader));
  const isEmpty = cells.every((cell) => !cell.text);
  // A virtual table keeps the room of the rows that it has not drawn with one tall, empty row.
  const isSpacer = cells.length === 1 && !element.hasAttribute("aria-rowindex") && element.matches(":first-child, :last-child");
  if (isEmpty && (isSpacer || !cellViews.some(isBoxVisible))) {
    return null;
  }
  cells[0].column ||= countIn(element, "aria-colindex");
  const index = countIn(element, "aria-rowindex") || countIn(cellViews[0].element, "aria-rowindex");
  const box = (view.display === "contents" ? cellViews[0].element : element).getBoundingClientRect();
  return { element, index, isHeader, cells, box };
}

/**
 * @param {Visibility} visibility
 * @param {View} view
 * @param {boolean} isHeader
 * @returns {Cell}
 */
function readCell(visibility, view, isHeader) {
  const { element } = view;
  const native = element instanceof HTMLTableCellElement ? element : { colSpan: 1, rowSpan: 1 };
  return {
    element,
    text: cellText(visibility, view, isHeader),
    column: countIn(element, "aria-colindex"),
    width: countIn(element, "aria-colspan") || native.colSpan,
    // HTML's rowspan="0" reaches to the end of the group of rows.
    height: countIn(element, "aria-rowspan") || native.rowSpan || Infinity,
  };
}

/**
 * The group of rows beyond which a row's cells cannot span.
 * @param {Row} row
 */
export function groupOf(row) {
  return closestMatch(row.element, "thead, tbody, tfoot");
}
