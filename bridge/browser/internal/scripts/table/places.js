// Where the rows and headers of a grid belong. Grids do not always number them rightly, so their boxes count too.

import { contains } from "../dom/tree.js";
import { windowOf } from "./scrollers.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./rows.js").Cell} Cell */

/** The places of headers and footers that have no numbers. */
const BEFORE_ALL = -1e9;
const AFTER_ALL = 1e9;

/** Edges that lie this many pixels apart are in line. */
const TOLERANCE = 3;

/**
 * The places of the rows of a table that is all in the page. The parts of one row get the same place.
 * @param {Row[]} rows
 */
export function placesAtRest(rows) {
  if (!rows.every((row) => row.index)) {
    return rows.map((_, at) => at);
  }
  const tops = new Map(rows.map((row) => [row.index, row.box.top]));
  const numbersClash = rows.some((row) => Math.abs(row.box.top - (tops.get(row.index) ?? 0)) > TOLERANCE);
  return rows.map((row) => (numbersClash ? Math.round(row.box.top) : row.index));
}

/** Gives each row of a grid that is being scrolled the same place whenever it is seen. */
export class Places {
  #down;
  #body;
  /**
   * Where the rows without numbers lie in the scroller's content.
   * @type {{top: number, bottom: number}[]}
   */
  #bands = [];
  /** How many headers the table starts with, or -1 until it has been seen. A later one heads a section of rows. */
  #headerCount = -1;

  /**
   * @param {Element} down the area that scrolls the rows
   * @param {Element} body the area that holds all rows but the pinned ones
   */
  constructor(down, body) {
    this.#down = down;
    this.#body = body;
  }

  /** @param {Row[]} rows those that are drawn now */
  of(rows) {
    if (this.#headerCount < 0) {
      this.#headerCount = rows.findIndex((row) => !row.isHeader);
    }
    const scrolled = rows.filter((row) => !row.isHeader && contains(this.#body, row.element));
    const hasNumbers = rows.some((row) => row.index && !row.isHeader);
    const lastHeader = Math.max(0, ...rows.filter((row) => row.isHeader).map((row) => row.index));
    const { top, bottom } = windowOf(this.#body);
    return rows.map((row, at) => {
      if (row.isHeader && (row.index || at < this.#headerCount)) {
        return row.index || BEFORE_ALL + at;
      }
      const isPinned = !row.isHeader && scrolled.length > 0 && !scrolled.some((other) => isSameRow(row, other));
      if (isPinned && row.box.bottom <= top + TOLERANCE) {
        return lastHeader + 1 / (2 + Math.abs(Math.round(top - row.box.top)));
      }
      if (isPinned && row.box.top >= bottom - TOLERANCE) {
        return AFTER_ALL + Math.round(row.box.top - bottom);
      }
      if (row.index) {
        return row.index;
      }
      const isFooter = hasNumbers || row.element.parentElement?.localName === "tfoot";
      return isFooter ? AFTER_ALL + at - rows.length : this.#bandOf(row);
    });
  }

  /** @param {Row} row */
  #bandOf({ box }) {
    const top = box.top + this.#down.scrollTop;
    const middle = top + box.height / 2;
    const known = this.#bands.findLast((band) => band.top <= middle && middle < band.bottom);
    if (!known) {
      this.#bands.push({ top, bottom: top + box.height });
    }
    // The first row may start above the viewport, and must still follow the headers.
    return (known?.top ?? top) + AFTER_ALL / 2;
  }
}

/**
 * @param {Row} first
 * @param {Row} second
 */
function isSameRow(first, second) {
  return first.index === second.index && Math.abs(first.box.top - second.box.top) <= TOLERANCE;
}

/**
 * Gives each header the columns of the cells that lie under it.
 * @param {Row[]} rows
 * @param {boolean} keepsStrays whether a header with no cell under it keeps its own number, or is left out
 */
export function alignHeaders(rows, keepsStrays) {
  const widest = rows.filter((row) => !row.isHeader && row.index).sort((one, other) => other.cells.length - one.cells.length)[0];
  const cells = widest ? rows.filter((row) => isSameRow(row, widest)).flatMap((row) => row.cells) : [];
  if (!cells.length || cells.some((cell) => !cell.column || cell.width > 1)) {
    return;
  }
  const boxes = new Map(cells.map((cell) => [cell.column, cell.element.getBoundingClientRect()]));
  for (const row of rows.filter(({ isHeader }) => isHeader)) {
    row.cells = row.cells.flatMap((header) => (header.width > 1 || !header.column ? header : aligned(header, boxes, keepsStrays)));
  }
}

/**
 * @param {Cell} header
 * @param {Map<number, DOMRect>} boxes those of one row's cells, by their columns
 * @param {boolean} keepsStrays
 * @returns {Cell[]} a copy for each column that it heads
 */
function aligned(header, boxes, keepsStrays) {
  const { left, right, width } = header.element.getBoundingClientRect();
  const under = [...boxes].filter(([, box]) => box.left >= left - TOLERANCE && box.right <= right + TOLERANCE);
  const sameWidth = under.filter(([, box]) => box.width >= width - 2 * TOLERANCE).map(([column]) => column);
  // A pinned column may lie right over another, so a number that fits is kept.
  if (sameWidth.includes(header.column)) {
    return [header];
  }
  if (sameWidth.length) {
    return sameWidth.length === 1 ? [{ ...header, column: sameWidth[0] }] : [];
  }
  if (!under.length) {
    return keepsStrays ? [header] : [];
  }
  // It heads a group of columns, unless it is only out of line with its own.
  if (boxes.has(header.column) && !under.some(([column]) => column === header.column)) {
    return [header];
  }
  return under.filter(([column]) => column >= header.column).map(([column]) => ({ ...header, column }));
}
