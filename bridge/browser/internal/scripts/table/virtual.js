// The signs that a table draws only some of its rows or columns.

import { contains } from "../dom/tree.js";
import { countIn } from "./rows.js";
import { extentOf } from "./scrollers.js";

/** @typedef {import("./rows.js").Row} Row */

/** A table that leaves room for this many more rows than it has is taken to be virtual. */
const LEAST_UNDRAWN_ROWS = 5;

/**
 * How many rows, headers among them, a table says that it has. It is 0 if it does not say, and -1 if it does not know.
 * @param {Element} table
 */
export function statedRowsOf(table) {
  return table.getAttribute("aria-rowcount") === "-1" ? -1 : countIn(table, "aria-rowcount");
}

/**
 * @param {Element} table
 * @param {Row[]} rows those that are drawn
 * @param {Row} sample one of them that is not a header
 */
export function lacksColumns(table, rows, sample) {
  const cells = rows.filter((row) => row.index === sample.index).flatMap((row) => row.cells);
  const drawn = cells.reduce((sum, cell) => sum + cell.width, 0);
  const numbered = sample.index > 0 && cells.every((cell) => cell.column);
  return numbered && drawn < (countIn(table, "aria-colcount") || Infinity);
}

/**
 * @param {Element} table
 * @param {Row[]} rows those that are drawn
 * @param {Element} down the area that scrolls them
 */
export function lacksRows(table, rows, down) {
  const stated = statedRowsOf(table);
  if (stated) {
    return stated < 0 || new Set(rows.map((row) => row.index || row)).size < stated;
  }
  const room = contains(table, down) ? down.scrollHeight : extentOf(table).height;
  // The parts of one row have the same top.
  const heights = [...new Map(rows.map(({ box }) => [Math.round(box.top), box.height])).values()];
  const drawn = heights.reduce((sum, height) => sum + height, 0);
  const data = rows.filter((row) => !row.isHeader);
  const gap = data.length > 1 ? Math.max(data[1].box.top - data[0].box.bottom, 0) : 0;
  return room > down.clientHeight && room - drawn - gap * heights.length > (LEAST_UNDRAWN_ROWS * drawn) / heights.length;
}
