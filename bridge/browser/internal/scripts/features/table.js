// The methods that read a table or a grid. Go calls continueTable until it is done, so that Stop can end the scrolling.

import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { Failure } from "../dom/failure.js";
import { elementOf, idOf } from "../dom/ids.js";
import { inSlices } from "../dom/slices.js";
import { truncate } from "../dom/text.js";
import { bodyOrRoot, closestMatch } from "../dom/tree.js";
import { requireReadableSize } from "../read/size.js";
import { Visibility } from "../read/visibility.js";
import { readRows, viewsIn } from "../table/rows.js";
import { Scan } from "../table/scan.js";

const GRID = '[role="grid"], [role="treegrid"], [role="table"]';
const TABLE = `${GRID}, table:not([role="presentation"], [role="none"])`;

/** How long one call of continueTable goes on. */
const SLICE_MS = 500;

/**
 * The scans that are under way, by the numbers that Go has given them.
 * @type {Map<number, Scan>}
 */
const scans = new Map();

/**
 * Finds the table that an element is, or else those that it holds, or else the one that it lies in.
 * @param {{id: number}} target 0 stands for the page
 * @param {boolean} probed
 * @returns {Promise<{id: number, start: string}[]>} start is the text of a table's first row
 */
export async function findTables({ id }, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  const root = id ? elementOf(id) : bodyOrRoot();
  const visibility = new Visibility();
  const view = visibility.viewOf(root);
  const inside = view && !root.matches(TABLE) ? viewsIn(visibility, view, TABLE).map((table) => table.element) : [];
  const around = closestMatch(root, TABLE);
  const tables = inside.length || !around ? inside : [around];
  if (tables.length === 1) {
    return [{ id: idOf(wholeOf(tables[0])), start: "" }];
  }
  const shown = await inSlices(() => tablesWithRows(tables));
  const [head, body] = shown;
  // To keep its header in view, a page may put that in a table of its own.
  if (shown.length === 2 && head.rows.every((row) => row.isHeader) && !body.rows[0].isHeader) {
    return [{ id: idOf(root), start: "" }];
  }
  return shown.map(({ table, rows }) => {
    return { id: idOf(table), start: truncate(rows[0].cells.map((cell) => cell.text).join(" | "), 80) };
  });
}

/**
 * @param {Element[]} tables
 * @returns {import("../dom/slices.js").Walk<{table: Element, rows: import("../table/rows.js").Row[]}[]>}
 */
function* tablesWithRows(tables) {
  const shown = [];
  for (const table of tables) {
    const { rows } = yield* readRows(table);
    if (rows.length) {
      shown.push({ table, rows });
    }
    yield;
  }
  return shown;
}

/**
 * A grid may lay its header and its body out as plain tables. A table in one of its cells is not such a part.
 * @param {Element} table
 */
function wholeOf(table) {
  const outer = closestMatch(table, `${GRID}, td, th, [role="cell"], [role="gridcell"]`);
  return outer?.matches(GRID) ? outer : table;
}

/**
 * @param {{id: number, scan: number}} request
 * @returns {Promise<boolean>} whether the table has to be scrolled
 */
export async function beginTable({ id, scan }) {
  const begun = new Scan(elementOf(id));
  scans.set(scan, begun);
  await begun.begin();
  return begun.virtual;
}

/** @param {number} number */
function scanOf(number) {
  const scan = scans.get(number);
  if (!scan) {
    throw new Failure("page_changed", "the reading of the table has ended. Call again.");
  }
  return scan;
}

/**
 * @param {{scan: number, mostCharacters: number}} request
 * @returns {Promise<"more" | "done" | "full">}
 */
export async function continueTable({ scan, mostCharacters }) {
  const current = scanOf(scan);
  const until = performance.now() + SLICE_MS;
  while (performance.now() < until && scans.has(scan)) {
    if (!(await current.step())) {
      return "done";
    }
    if (current.sheet.size > mostCharacters) {
      return "full";
    }
  }
  return "more";
}

/** @param {{scan: number}} request */
export function tableSoFar({ scan }) {
  const { sheet, statedRows, statedColumns, redrawn, skipped } = scanOf(scan);
  const { columns, rows } = sheet.layOut();
  requireReadableSize(columns.join(""), rows.map((row) => row.join("")).join(""));
  return {
    columns,
    rows,
    missingRows: Math.max(statedRows - sheet.lines.size, 0),
    missingColumns: Math.max(statedColumns - columns.length, 0),
    blankRows: redrawn ? rows.filter((row) => !row.join("")).length : 0,
    skipped: skipped && statedRows <= 0,
  };
}

/** @param {{scan: number}} request */
export function endTable({ scan }) {
  scans.get(scan)?.restore();
  scans.delete(scan);
}
