// Puts the rows that were seen, perhaps at different times, together into one rectangle of texts.

import { Failure } from "../dom/failure.js";
import { groupOf } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./rows.js").Cell} Cell */

/**
 * @typedef {object} Line
 * @property {boolean} isHeader
 * @property {Element | null} group
 * @property {Map<number, Cell>} cells by their columns if the page states those, and otherwise by their order
 */

const MOST_CELLS = 1_000_000;
const MOST_COLUMNS = 1000;

/** @param {Line} line */
function isBlank(line) {
  return [...line.cells.values()].every((cell) => !cell.text);
}

export class Sheet {
  /**
   * The lines, by a number that puts them in order.
   * @type {Map<number, Line>}
   */
  lines = new Map();
  /** How many characters the cells hold. */
  size = 0;

  /**
   * Adds a row, or more cells of one that is known.
   * @param {number} place
   * @param {Row} row
   */
  add(place, row) {
    const line = this.lines.get(place) ?? { isHeader: false, group: groupOf(row), cells: new Map() };
    this.lines.set(place, line);
    line.isHeader ||= row.isHeader;
    let next = 1;
    for (const cell of row.cells) {
      const key = cell.column || next;
      const known = line.cells.get(key);
      if (cell.text || !known) {
        this.size += cell.text.length - (known?.text.length ?? 0);
        line.cells.set(key, cell);
      }
      next = key + cell.width;
    }
  }

  /** @param {number} place */
  isBlankAt(place) {
    const line = this.lines.get(place);
    return line !== undefined && !line.isHeader && isBlank(line);
  }

  /**
   * How many columns of a line have been seen.
   * @param {number} place
   */
  widthAt(place) {
    return [...(this.lines.get(place)?.cells.values() ?? [])].reduce((sum, cell) => sum + cell.width, 0);
  }

  /** @returns {{columns: string[], rows: string[][]}} */
  layOut() {
    const lines = [...this.lines].sort(([first], [second]) => first - second).map(([, line]) => line);
    const grid = spread(lines);
    // A column that no cell has is hidden, or was not drawn.
    const used = [...new Set(grid.flatMap((row) => Object.keys(row).map(Number)))].sort((first, second) => first - second);
    requireFewCells(used.length * grid.length);
    const texts = grid.map((row) => used.map((column) => row[column] ?? ""));
    const firstData = lines.findIndex((line) => !line.isHeader);
    const headerCount = firstData < 0 ? lines.length : firstData;
    const headers = texts.slice(0, headerCount);
    const columns = used.map((_, at) => [...new Set(headers.map((header) => header[at]))].filter(Boolean).join(" / "));
    return { columns, rows: texts.slice(headerCount) };
  }
}

/**
 * Gives each cell its columns, and repeats it in all that it spans. See "forming a table" in the HTML standard.
 * @param {Line[]} lines
 * @returns {string[][]} with a hole wherever there is no cell
 */
function spread(lines) {
  /** @type {string[][]} */
  const grid = lines.map(() => []);
  let count = 0;
  for (const [top, line] of lines.entries()) {
    let column = 0;
    for (const cell of line.cells.values()) {
      column = cell.column ? cell.column - 1 : firstFree(grid[top], column);
      const end = column + cell.width;
      if (end > MOST_COLUMNS) {
        throw new Failure("too_large", `a table may have ${MOST_COLUMNS} columns at most. Read the page as text.`);
      }
      for (let at = top; at < top + cell.height && lines[at]?.group === line.group; at++) {
        count += cell.width;
        requireFewCells(count);
        grid[at].length = Math.max(grid[at].length, end);
        grid[at].fill(cell.text, column, end);
      }
      column = end;
    }
  }
  return grid;
}

/**
 * @param {string[]} row
 * @param {number} from
 */
function firstFree(row, from) {
  let column = from;
  while (column in row) {
    column++;
  }
  return column;
}

/** @param {number} count */
function requireFewCells(count) {
  if (count > MOST_CELLS) {
    throw new Failure("too_large", "a table may have a million cells at most. Filter it, or download it as a file.");
  }
}
