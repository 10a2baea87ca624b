// Reads the part of a page that a flow's step names.

import { contentOf } from "./content.js";
import { deepPath, located } from "./locators.js";
import { tidy } from "./names.js";
import { closest, elementOf, holds, queryDeep } from "./nodes.js";
import { isChecked, isSecret } from "./roles.js";

const TABLES = 'table, [role="table"], [role="grid"]';

/** @param {Element} element */
function shownText(element) {
  const lines = contentOf(element, false).text.replace(/\0\d+\0/g, "").split("\n"); // eslint-disable-line no-control-regex
  return lines.map(tidy).filter(Boolean).join("\n").toWellFormed();
}

/** @param {Element} element */
function heldValue(element) {
  if (isSecret(element)) return "••••••";
  return "value" in element ? String(element.value) : shownText(element);
}

/**
 * @param {Element} element
 * @param {string} name
 */
function attributeOf(element, name) {
  return name.toLowerCase() === "value" && element.matches("input, textarea, select") ? heldValue(element) : element.getAttribute(name);
}

/**
 * Rows as objects, keyed by the column headings; by "1", "2" and so on where there are none.
 * @param {Element} around
 */
function tableIn(around) {
  const table = around.matches(TABLES) ? around : queryDeep(TABLES).find((inner) => holds(around, inner) && inner.checkVisibility());
  if (!table) return null;
  const rows = [...table.querySelectorAll('tr, [role="row"]')].filter((row) => closest(row, (e) => e.matches(TABLES)) === table && row.checkVisibility());
  const cellsOf = (/** @type {Element} */ row) => [...row.children].filter((cell) => cell.matches("td, th, [role]"));
  const spread = (/** @type {Element} */ row) =>
    cellsOf(row).flatMap((cell) => Array.from({ length: cell instanceof HTMLTableCellElement ? cell.colSpan : 1 }, (_, i) => (i ? "" : shownText(cell))));
  const isHead = (/** @type {Element} */ row) => !!row.closest("thead") || cellsOf(row).every((cell) => cell.matches('th, [role="columnheader"]'));
  const firstBody = rows.findIndex((row) => !isHead(row));
  const heads = rows.slice(0, firstBody < 0 ? rows.length : firstBody);
  const headings = heads.length ? spread(heads[heads.length - 1]) : [];
  const key = (/** @type {number} */ i) => (headings[i] && headings.indexOf(headings[i]) === i ? headings[i] : String(i + 1));
  return rows.slice(heads.length).map((row) => Object.fromEntries(spread(row).map((text, i) => [key(i), text])));
}

/** @param {{id?: number, what: string, attribute: string}} request */
export function extractOne({ id, what, attribute }) {
  const element = id ? elementOf(id) : (document.body ?? document.documentElement);
  if (what === "url") return location.href;
  if (what === "title") return tidy(document.title);
  if (what === "value") return heldValue(element);
  if (what === "attribute") return attributeOf(element, attribute);
  if (what === "checked") return isChecked(element);
  return what === "table" ? tableIn(element) : shownText(element);
}

/**
 * Reads every match of the first locator that has any. A place among siblings is no stand-in for a name that is gone.
 * @param {{target: import("./locators.js").Locator[], what: string, attribute: string}} request
 */
export function extractAll({ target, what, attribute }) {
  const ways = target.filter(({ by, value }, i) => !i || !/^(css|xpath)$/.test(by) || !/:nth-|\[\d+\]/.test(value));
  const elements = ways.values().map((locator) => located(locator, what === "present" ? "all" : "").elements).find((found) => found.length) ?? [];
  if (what === "selectors") return elements.map(deepPath);
  return elements.map((element) => what === "list" && (attribute ? attributeOf(element, attribute) : shownText(element)));
}
