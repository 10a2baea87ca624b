// Reads a whole table. A virtual one has only the rows and columns that are in view, so it is scrolled to its end.

import { Failure } from "../dom/failure.js";
import { contains, parentOf } from "../dom/tree.js";
import { nextChange } from "../dom/waits.js";
import { countIn, readRows } from "./rows.js";
import { findScroller, scrollAndSettle, windowOf } from "./scrollers.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./rows.js").Row} Row */

/** How long a grid may take to fetch rows that it is known to have, and to add some that it may have. */
const KNOWN_ROWS_MS = 4000;
const POSSIBLE_ROWS_MS = 500;

/** Rows that lie this many pixels apart still follow one another. */
const WIDEST_GAP = 16;

/** A table that leaves room for this many more rows than it has is taken to be virtual. */
const LEAST_UNDRAWN_ROWS = 5;

/** The share of its width by which a grid is moved sideways. Pinned columns may cover the rest. */
const SIDEWAYS_STEP = 0.4;

/** The places of headers and footers, in a table whose rows are known only by where they lie. */
const BEFORE_ALL = -1e12;
const AFTER_ALL = 1e12;

export class Scan {
  sheet = new Sheet();
  /** Whether the table was scrolled. */
  virtual = false;
  /** Whether rows that have no numbers were passed over, because the table did not draw them in time. */
  skipped = false;
  #table;
  /** @type {Row[]} */
  #rows = [];
  /** @type {Element[]} */
  #containers = [];
  /**
   * The scrollers, and where each stood at first.
   * @type {Map<Element, {left: number, top: number}>}
   */
  #origins = new Map();
  /** @type {Element | null} */
  #down = null;
  /** @type {Element | null} */
  #across = null;
  /** How far down the scroller's content every row has been seen. */
  #reached = -Infinity;
  /**
   * Where the rows without numbers lie in the scroller's content.
   * @type {{top: number, bottom: number}[]}
   */
  #bands = [];
  #waitsForBlanks = true;

  /** @param {Element} table */
  constructor(table) {
    this.#table = table;
  }

  /** How many rows, headers among them, the table says that it has. It is 0 if it does not say, and -1 if it does not know. */
  get statedRows() {
    return this.#table.getAttribute("aria-rowcount") === "-1" ? -1 : countIn(this.#table, "aria-rowcount");
  }

  get statedColumns() {
    return countIn(this.#table, "aria-colcount");
  }

  /** Reads a table that is all in the page. For any other, it goes to the top, and then step() has to be called. */
  async begin() {
    this.#look();
    const data = this.#rows.filter((row) => !row.isHeader);
    if (data.length) {
      const middle = data[data.length >> 1];
      const down = findScroller(this.#containers, middle.element, "y");
      this.#across = this.#lacksColumns(middle) ? findScroller(this.#containers, middle.element, "x") : null;
      this.#down = this.#across || this.#lacksRows(data, down) ? down : null;
    }
    if (!this.#down) {
      const numbered = this.#rows.every((row) => row.index);
      this.#rows.forEach((row, at) => this.sheet.add(numbered ? row.index : at, row));
      return;
    }
    this.virtual = true;
    for (const scroller of [this.#down, this.#across ?? this.#down]) {
      this.#origins.set(scroller, { left: scroller.scrollLeft, top: scroller.scrollTop });
    }
    const { top, bottom } = windowOf(this.#down);
    const aboveTable = this.#extent().top - (top + bottom) / 2 + this.#down.scrollTop;
    if (await scrollAndSettle(this.#table, this.#down, { top: contains(this.#table, this.#down) ? 0 : aboveTable })) {
      await this.#awaitFirstRows(this.#down);
    }
  }

  /**
   * Reads what is in view, and scrolls on.
   * @returns {Promise<boolean>} whether there may be more
   */
  async step() {
    const down = /** @type {Element} */ (this.#down);
    const advanced = await this.#awaitRows(down);
    await this.#sweepSideways();
    const { top, bottom } = windowOf(down);
    if (!advanced && !contains(this.#table, down) && this.#extent().bottom <= bottom + 1) {
      return false;
    }
    // The last row that was seen stays in view, below any header that sticks to the top.
    const next = advanced ? this.#reached - top - (bottom - top) / 3 : 0;
    const moved = await scrollAndSettle(this.#table, down, { top: Math.max(next, down.scrollTop + (bottom - top) / 3) });
    if (moved && !advanced) {
      this.#reached = -Infinity;
    }
    return moved || (advanced && this.#expectsMore());
  }

  /** Puts the scrollers back where the user had them. */
  restore() {
    for (const [scroller, position] of this.#origins) {
      scroller.scrollTo({ ...position, behavior: "instant" });
    }
  }

  #look() {
    if (!this.#table.isConnected) {
      throw new Failure("stale_ref", "the table left the page while it was being read.", "readForFreshRefs");
    }
    const { rows, containers } = readRows(this.#table);
    this.#rows = rows;
    this.#containers = containers;
  }

  /** @param {Row} sample */
  #lacksColumns(sample) {
    const cells = this.#rows.filter((row) => row.index === sample.index).flatMap((row) => row.cells);
    const drawn = cells.reduce((sum, cell) => sum + cell.width, 0);
    const numbered = sample.index > 0 && cells.every((cell) => cell.column);
    return numbered && (drawn < this.statedColumns || !this.statedColumns);
  }

  /**
   * @param {Row[]} data
   * @param {Element} down
   */
  #lacksRows(data, down) {
    if (this.statedRows) {
      const drawn = new Set(this.#rows.map((row) => row.index || row)).size;
      return this.statedRows < 0 || drawn < this.statedRows;
    }
    const { top, bottom } = this.#extent();
    const room = contains(this.#table, down) ? down.scrollHeight : bottom - top;
    const drawnTop = this.#rows.reduce((least, row) => Math.min(least, row.box.top), Infinity);
    const drawnBottom = this.#rows.reduce((most, row) => Math.max(most, row.box.bottom), -Infinity);
    const undrawn = room - (drawnBottom - drawnTop);
    const sticks = this.#rows.some((row) => row.isHeader && row.box.bottom < data[0].box.top - down.clientHeight);
    return room > down.clientHeight && (sticks || undrawn > LEAST_UNDRAWN_ROWS * data[0].box.height);
  }

  /** The box that keeps room for all the rows. It may be a wrapper that holds nothing but the table. */
  #extent() {
    const parent = parentOf(this.#table);
    const isWrapper = parent?.childElementCount === 1 && parent !== document.body;
    const box = (isWrapper && parent.scrollHeight <= parent.clientHeight ? parent : this.#table).getBoundingClientRect();
    return { top: box.top, bottom: box.bottom };
  }

  #expectsMore() {
    return this.statedRows < 0 || this.sheet.lines.size < this.statedRows;
  }

  /**
   * Waits until the rows from before the jump to the top have given way to the first ones.
   * @param {Element} down
   */
  async #awaitFirstRows(down) {
    for (const began = performance.now(); performance.now() - began < KNOWN_ROWS_MS; await nextChange()) {
      this.#look();
      const headerBottoms = this.#rows.filter((row) => row.isHeader).map((row) => row.box.bottom);
      const start = Math.max(windowOf(down).top, this.#extent().top, ...headerBottoms);
      if (this.#rows.some((row) => !row.isHeader && row.box.top < start + row.box.height / 2)) {
        return;
      }
    }
  }

  /**
   * Takes the rows in view, once those that follow the last ones have been drawn and filled.
   * @param {Element} down
   * @returns {Promise<boolean>} whether any came
   */
  async #awaitRows(down) {
    const began = performance.now();
    const before = this.#reached;
    for (;;) {
      const places = this.#take();
      this.#advance(down);
      const advanced = this.#reached > before + 1;
      const atEnd = down.scrollTop + down.clientHeight >= down.scrollHeight - 1;
      const hasAll = this.statedRows > 0 && !this.#expectsMore();
      const gapInView = this.#reached - down.scrollTop < Math.min(windowOf(down).bottom, this.#extent().bottom) - WIDEST_GAP;
      const awaitsRows = !advanced && !hasAll && gapInView;
      const awaitsCells = this.#waitsForBlanks && places.some((place) => this.sheet.isBlankAt(place));
      const patience = awaitsCells || !atEnd || this.statedRows < 0 ? KNOWN_ROWS_MS : POSSIBLE_ROWS_MS;
      if (!awaitsRows && !awaitsCells) {
        return advanced || (!gapInView && !atEnd && !hasAll);
      }
      if (performance.now() - began > patience) {
        this.#waitsForBlanks &&= !awaitsCells;
        this.skipped ||= awaitsRows && !atEnd && contains(this.#table, down);
        return advanced;
      }
      await nextChange();
    }
  }

  /**
   * Moves #reached over the rows that follow it without a gap.
   * @param {Element} down
   */
  #advance(down) {
    const data = this.#rows.filter((row) => !row.isHeader);
    const scrolled = data.filter((row) => contains(down, row.element));
    const boxes = (scrolled.length ? scrolled : data).map((row) => row.box).sort((first, second) => first.top - second.top);
    for (const { top, bottom } of boxes) {
      if (this.#reached === -Infinity || top + down.scrollTop <= this.#reached + WIDEST_GAP) {
        this.#reached = Math.max(this.#reached, bottom + down.scrollTop);
      }
    }
  }

  async #sweepSideways() {
    const across = this.#across;
    if (!across) {
      return;
    }
    // It goes to and fro, so that it never has to return to the first column.
    const start = Math.abs(across.scrollLeft);
    const away = getComputedStyle(across).direction === "rtl" ? -1 : 1;
    const atFarEnd = start >= across.scrollWidth - across.clientWidth - 1;
    if (!atFarEnd && (await scrollAndSettle(this.#table, across, { left: 0 }))) {
      this.#take();
    }
    const step = across.clientWidth * SIDEWAYS_STEP * (atFarEnd ? -away : away);
    while (await scrollAndSettle(this.#table, across, { left: across.scrollLeft + step })) {
      this.#take();
    }
  }

  /** Adds the rows that are drawn now to the sheet, and returns their places. */
  #take() {
    this.#look();
    const hasNumbers = this.#rows.some((row) => row.index && !row.isHeader);
    return this.#rows.map((row, at) => {
      const place = row.index || this.#placeOfUnnumbered(row, at, hasNumbers);
      this.sheet.add(place, row);
      return place;
    });
  }

  /**
   * @param {Row} row
   * @param {number} at its place among the rows that are drawn
   * @param {boolean} othersHaveNumbers
   */
  #placeOfUnnumbered(row, at, othersHaveNumbers) {
    const down = /** @type {Element} */ (this.#down);
    if (row.isHeader) {
      return BEFORE_ALL + at;
    }
    if (othersHaveNumbers || row.element.parentElement?.localName === "tfoot" || !contains(down, row.element)) {
      return AFTER_ALL + at - this.#rows.length;
    }
    const top = row.box.top + down.scrollTop;
    const middle = top + row.box.height / 2;
    const known = this.#bands.findLast((band) => band.top <= middle && middle < band.bottom);
    if (!known) {
      this.#bands.push({ top, bottom: top + row.box.height });
    }
    return known?.top ?? top;
  }
}
