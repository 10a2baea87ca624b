// Reads a whole table. A virtual one has only the rows and columns that are in view, so it is scrolled to its end.

import { Failure } from "../dom/failure.js";
import { atOnce, inSlices } from "../dom/slices.js";
import { contains } from "../dom/tree.js";
import { nextChange } from "../dom/waits.js";
import { alignHeaders, Places, placesAtRest } from "./places.js";
import { countIn, readRows } from "./rows.js";
import { extentOf, findScroller, scrollAndSettle, windowOf } from "./scrollers.js";
import { Sheet } from "./sheet.js";
import { lacksColumns, lacksRows, statedRowsOf } from "./virtual.js";

/** @typedef {import("./rows.js").Row} Row */

/** How long a grid may take to fetch rows that it is known to have, and to add some that it may have. */
const KNOWN_ROWS_MS = 4000;
const POSSIBLE_ROWS_MS = 500;

/** Rows that lie this many pixels apart still follow one another. */
const WIDEST_GAP = 16;

/** The share of its width by which a grid is moved sideways. Pinned columns may cover the rest. */
const SIDEWAYS_STEP = 0.4;

/** @param {Row[]} rows */
function textsOf(rows) {
  return JSON.stringify(rows.map((row) => [row.index, ...row.cells.map((cell) => cell.text)]));
}

export class Scan {
  #sheet = new Sheet();
  /** The table as it was found, and the texts of its rows then. */
  #atRest = new Sheet();
  #firstTexts = "";
  /** Whether scrolling has changed the rows that are drawn. */
  redrawn = false;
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
  /** @type {Places | null} */
  #places = null;
  /** The way in which the columns are swept next: 1 or -1. */
  #sideways = 1;
  #waitsForBlanks = true;

  /** @param {Element} table */
  constructor(table) {
    this.#table = table;
  }

  get statedRows() {
    return statedRowsOf(this.#table);
  }

  get sheet() {
    return this.redrawn ? this.#sheet : this.#atRest;
  }

  get statedColumns() {
    return countIn(this.#table, "aria-colcount");
  }

  /** Reads a table that is all in the page. For any other, it goes to the top, and then step() has to be called. */
  async begin() {
    await inSlices(() => this.#walkRows());
    const data = this.#rows.filter((row) => !row.isHeader);
    if (data.length) {
      const middle = data[data.length >> 1];
      const down = findScroller(this.#containers, middle.element, "y");
      this.#across = lacksColumns(this.#table, this.#rows, middle) ? findScroller(this.#containers, middle.element, "x") : null;
      this.#down = this.#across || lacksRows(this.#table, this.#rows, down) ? down : null;
    }
    placesAtRest(this.#rows).forEach((place, at) => this.#atRest.add(place, this.#rows[at]));
    if (!this.#down) {
      return;
    }
    this.virtual = true;
    this.#firstTexts = textsOf(this.#rows);
    const body = [this.#down, this.#across].find((scroller) => contains(this.#table, scroller));
    this.#places = new Places(this.#down, body ?? this.#down);
    for (const scroller of [this.#down, this.#across ?? this.#down]) {
      this.#origins.set(scroller, { left: scroller.scrollLeft, top: scroller.scrollTop });
    }
    const { top, bottom } = windowOf(this.#down);
    const aboveTable = extentOf(this.#table).top - (top + bottom) / 2 + this.#down.scrollTop;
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
    const hasLeftView = !contains(this.#table, down) && extentOf(this.#table).bottom <= bottom + 1;
    if (!advanced && (hasLeftView || !this.redrawn)) {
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

  /** Reads the rows that are drawn, in one go, so that their boxes can be compared. */
  #look() {
    atOnce(this.#walkRows());
  }

  /** @returns {import("../dom/slices.js").Walk<void>} */
  *#walkRows() {
    if (!this.#table.isConnected) {
      throw new Failure("stale_ref", "the table left the page while it was being read.", "readForFreshRefs");
    }
    const { rows, containers } = yield* readRows(this.#table);
    this.#rows = rows;
    this.#containers = containers;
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
      const start = Math.max(windowOf(down).top, extentOf(this.#table).top, ...headerBottoms);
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
      const gapInView = this.#reached - down.scrollTop < Math.min(windowOf(down).bottom, extentOf(this.#table).bottom) - WIDEST_GAP;
      const awaitsRows = !advanced && !hasAll && gapInView;
      const awaitsCells = this.#waitsForBlanks && places.some((place) => this.#sheet.isBlankAt(place));
      const patience = awaitsCells || !atEnd || this.statedRows < 0 ? KNOWN_ROWS_MS : POSSIBLE_ROWS_MS;
      if (!awaitsRows && !awaitsCells) {
        return advanced || (!gapInView && !atEnd && !hasAll);
      }
      if (performance.now() - began > patience) {
        this.#waitsForBlanks &&= !awaitsCells;
        this.skipped ||= awaitsRows && this.redrawn && !atEnd && contains(this.#table, down);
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

  /** Scrolls sideways until the rows in view have all their columns. It goes to and fro, to save the way back. */
  async #sweepSideways() {
    const across = this.#across;
    if (!across) {
      return;
    }
    const edgesSeen = new Set();
    for (let turns = 0; turns < 2; ) {
      const offset = Math.abs(across.scrollLeft);
      if (offset < 1 || offset >= across.scrollWidth - across.clientWidth - 1) {
        edgesSeen.add(offset < 1);
      }
      const places = this.#take();
      const hasAll = this.statedColumns && places.every((place) => this.#sheet.widthAt(place) >= this.statedColumns);
      if (hasAll || edgesSeen.size === 2) {
        return;
      }
      const left = across.scrollLeft + this.#sideways * SIDEWAYS_STEP * across.clientWidth;
      if (!(await scrollAndSettle(this.#table, across, { left }))) {
        this.#sideways *= -1;
        turns++;
      }
    }
  }

  /** Adds the rows that are drawn now to the sheet, and returns the places of those that are not headers. */
  #take() {
    this.#look();
    this.redrawn ||= textsOf(this.#rows) !== this.#firstTexts;
    const places = /** @type {Places} */ (this.#places).of(this.#rows);
    if (this.#across) {
      // At the left edge, even a grid that numbers only the headers that it draws has them right.
      alignHeaders(this.#rows, this.#across.scrollLeft === 0);
    }
    places.forEach((place, at) => this.#sheet.add(place, this.#rows[at]));
    return places.filter((_, at) => !this.#rows[at].isHeader);
  }
}
