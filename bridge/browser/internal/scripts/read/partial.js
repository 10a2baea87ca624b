// Noticing a virtual list or grid, which holds only the rows that are in view.

const ROWS = 'tr, [role="row"]';
const LIST_ITEMS = ":scope > [aria-setsize], :scope > * > [aria-setsize]";

/** A list that scrolls is virtual if its rows fill less than this share of its height. */
const FILLED_SHARE_LIMIT = 0.5;
const LEAST_ROWS = 5;
/** Libraries put one or two sizing elements between what scrolls and the rows. */
const WRAPPER_LIMIT = 3;

/**
 * Says that an element shows only some of its rows, or returns "" if it seems to hold them all.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function missingRowsNote(element, style) {
  const { present, total } = declaredRows(element);
  if (total > present) {
    return `only ${present} of ${total} rows are loaded`;
  }
  const isUnknownTotal = total === -1;
  return isUnknownTotal || isMostlyEmptyScroller(element, style) ? "only the rows in view are loaded" : "";
}

/**
 * How many rows an element has, and how many it claims: WAI-ARIA #aria-rowcount and #aria-setsize.
 * @param {Element} element
 */
function declaredRows(element) {
  if (element.hasAttribute("aria-rowcount")) {
    // A grid with pinned columns has several elements for each row.
    const rows = [...element.querySelectorAll(ROWS)].map((row) => row.getAttribute("aria-rowindex") ?? row);
    return { present: new Set(rows).size, total: Number(element.getAttribute("aria-rowcount")) };
  }
  const isList = /^(list|listbox|feed)$/.test(element.getAttribute("role") ?? "");
  const items = isList ? element.querySelectorAll(LIST_ITEMS) : [];
  return { present: items.length, total: Number(items[0]?.getAttribute("aria-setsize") ?? 0) };
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isMostlyEmptyScroller(element, style) {
  if (!/auto|scroll/.test(style.overflowY) || element.scrollHeight < 3 * element.clientHeight) {
    return false;
  }
  if (element.closest("[aria-rowcount]") || element.querySelector("[aria-rowcount]")) {
    return false; // The grid says it better.
  }
  const rows = rowsIn(element);
  const filled = rows.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
  return rows.length >= LEAST_ROWS && filled < element.scrollHeight * FILLED_SHARE_LIMIT;
}

/**
 * The first level below a scrolling element that has several elements with text.
 * @param {Element} scroller
 */
function rowsIn(scroller) {
  let level = [scroller];
  for (let depth = 0; depth <= WRAPPER_LIMIT && level.length < LEAST_ROWS; depth++) {
    level = level.flatMap((parent) => [...parent.children]).filter((child) => child.textContent?.trim());
  }
  return level;
}
