// The page as a tree of roles, names and visible text.

import { capped, NAME_LIMIT, nameOf, tidy } from "./names.js";
import { childrenOf, idOf } from "./nodes.js";
import { isChecked, isControl, isDisabled, isSecret, roleOf, takesText } from "./roles.js";
import { Sight } from "./sight.js";

/**
 * @typedef {object} Item
 * @property {string} role "text" for a run of text
 * @property {string} name
 * @property {Element | null} element
 * @property {string} states
 * @property {Item[]} children
 * @property {boolean} [control]
 * @property {boolean} [open] for a run of text: whether more may join it
 */

const LINE_LIMIT = 2000;
const VALUE_LIMIT = 2000;
const OPTION_LIMIT = 300;
const LEAVES = /^(input|textarea|select|img|canvas|video|audio|progress|meter)$/;
const CELLS = /^(cell|gridcell|columnheader|rowheader)$/;
const PLAIN = /^(paragraph|listitem|row|cell|columnheader|term|definition|list|blockquote)$/;

/**
 * @param {Element} element
 * @param {string} role
 */
function statesOf(element, role) {
  let states = "";
  if (role === "heading") return ` [level=${Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2}]`;
  if (isChecked(element)) states += " [checked]";
  for (const state of ["expanded", "selected", "pressed", "invalid"]) {
    if (element.getAttribute(`aria-${state}`) === "true") states += ` [${state}]`;
  }
  if (element.getAttribute("aria-expanded") === "false") states += " [collapsed]";
  if (element.localName === "summary") states += element.parentElement?.hasAttribute("open") ? " [expanded]" : " [collapsed]";
  if (role === "link") {
    const href = element.getAttribute("href") ?? "";
    return href && href !== "#" ? `${states} href=${JSON.stringify(capped(tidy(href), 150))}` : states;
  }
  if (isDisabled(element)) states += " [disabled]";
  if (element.hasAttribute("readonly")) states += " [readonly]";
  if (element.hasAttribute("required")) states += " [required]";
  if (element instanceof HTMLInputElement && /^(file|date|time|datetime-local|month|week|color)$/.test(element.type)) {
    states += ` [type=${element.type}]`;
  }
  if (isSecret(element)) return `${states} [secret]`;
  const value = shownValue(element);
  return value ? `${states} value=${JSON.stringify(capped(value, VALUE_LIMIT))}` : states;
}

/** @param {Element} element */
function shownValue(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => tidy(option.label)).join(", ");
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (!(element instanceof HTMLInputElement)) return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? "";
  if (element.files) return [...element.files].map((file) => file.name).join(", ");
  return /^(checkbox|radio|button|submit|reset|image)$/.test(element.type) ? "" : element.value;
}

/**
 * @param {HTMLSelectElement} select
 * @returns {Item[]}
 */
function optionsOf(select) {
  const options = [...select.options].filter((option) => !option.hidden);
  /** @type {Item[]} */
  const items = options.slice(0, OPTION_LIMIT).map((option) => ({
    role: "option",
    name: capped(tidy(option.label), NAME_LIMIT),
    element: null,
    states: (option.selected ? " [selected]" : "") + (option.disabled ? " [disabled]" : ""),
    children: [],
  }));
  const more = options.length - items.length;
  if (more) items.push({ role: "text", name: `and ${more} more options`, element: null, states: "", children: [] });
  return items;
}

/** @param {import("./sight.js").View} view */
function looksClickable(view) {
  const { element, parent } = view;
  view.pointer = view.style.cursor === "pointer";
  if (parent) parent.pointer ??= parent.style.cursor === "pointer";
  if (view.pointer && !parent?.pointer) return !(element instanceof HTMLLabelElement && element.control);
  return element.hasAttributes() && element !== document.body && element.matches('[onclick], [ondblclick], [draggable="true"], [tabindex="0"]');
}

/** @param {Item[]} items */
function endRun(items) {
  const last = items.at(-1);
  if (!last?.open) return;
  last.open = false;
  last.name = tidy(last.name);
  if (!last.name) items.pop();
}

/** @param {Item} item */
const isText = (item) => item.role === "text";

export class Outline {
  /** How many pieces of text were left out because nobody could see them. */
  hidden = 0;
  #sight = new Sight();

  /**
   * The items of an element and all that is in it.
   * @param {Element} element
   */
  of(element) {
    /** @type {Item[]} */
    const items = [];
    const view = this.#sight.of(element);
    if (view) this.#element(view, items);
    endRun(items);
    return items;
  }

  /**
   * @param {import("./sight.js").View} view
   * @param {Item[]} items
   */
  #content(view, items) {
    for (const child of childrenOf(view.element)) {
      if (child instanceof Text) {
        this.#text(child, view, items);
      } else if (child instanceof Element) {
        const inner = this.#sight.inside(view, child);
        if (inner) this.#element(inner, items);
      }
    }
  }

  /**
   * @param {Text} text
   * @param {import("./sight.js").View} view
   * @param {Item[]} items
   */
  #text(text, view, items) {
    const { data } = text;
    const blank = !data.trim();
    const last = items.at(-1);
    if (!blank && this.#sight.judge(text, view) !== "seen") this.hidden++;
    else if (last?.open) last.name += data;
    else if (!blank) items.push({ role: "text", name: data, element: view.element, states: "", children: [], open: true });
  }

  /**
   * @param {import("./sight.js").View} view
   * @param {Item[]} items
   */
  #element(view, items) {
    const { element } = view;
    const ownRole = roleOf(element);
    const clickable = !isControl(ownRole) && ownRole !== "iframe" && looksClickable(view);
    const role = ownRole || (clickable ? "generic" : "");
    if (!role) {
      const breaks = (view.display !== "inline" && view.display !== "contents") || element.localName === "br";
      if (breaks) endRun(items);
      this.#content(view, items);
      if (breaks) endRun(items);
      return;
    }
    endRun(items);
    /** @type {Item} */
    const item = { role, name: "", element, states: "", children: [], control: clickable || isControl(role) };
    const leaf = role === "iframe" || LEAVES.test(element.localName);
    if (!leaf) this.#content(view, item.children);
    endRun(item.children);
    if (!item.children.length && !((item.control || leaf) && this.#noticeable(view))) {
      if (CELLS.test(role)) items.push(item); // it keeps the columns in step
      return;
    }
    if (element instanceof HTMLSelectElement) item.children = optionsOf(element);
    if (role !== "iframe" && (!PLAIN.test(role) || element.hasAttribute("aria-label"))) item.name = nameOf(this.#sight, view, role);
    if (item.control || !PLAIN.test(role)) item.states = statesOf(element, role) + (clickable ? " [clickable]" : "");
    if (role !== "image" || item.name || clickable) items.push(...simplified(item));
  }

  /**
   * A tick box or file input is often made invisible and drawn anew by the page, yet it is what must be worked.
   * @param {import("./sight.js").View} view
   */
  #noticeable(view) {
    if (this.#sight.shows(view)) return true;
    const restyled = view.element.matches('select, input[type="checkbox"], input[type="radio"], input[type="file"]');
    return restyled && view.style.visibility === "visible" && (view.parent?.opacity ?? 1) > 0;
  }
}

/**
 * Says the same in fewer lines.
 * @param {Item} item
 * @returns {Item[]}
 */
function simplified(item) {
  const { role, name, children, element } = item;
  if (name) {
    item.children = children.filter((child) => child.control || child.role === "option" || child.children.length || !name.includes(child.name));
    if (role === "heading") item.children = children.filter((child) => child.control);
  } else if (element && takesText(element) && children.every(isText)) {
    item.states += children.length ? ` value=${JSON.stringify(capped(children.map((child) => child.name).join("\n"), VALUE_LIMIT))}` : "";
    item.children = [];
  } else if (children.length === 1 && isText(children[0])) {
    item.name = children[0].name;
    item.children = [];
  } else if (role === "row" && children.every((cell) => CELLS.test(cell.role) && !cell.control && !cell.children.length)) {
    item.name = children.map((cell) => cell.name).join(" | ");
    item.children = [];
  } else if (!item.control && children.length === 1 && (CELLS.test(role) || role === "listitem" || role === "paragraph")) {
    return children;
  }
  return [item];
}

/**
 * Writes items for Go, one a line: depth, id, role and name, states; with tabs between.
 * @param {Item[]} items
 * @param {boolean} controlsOnly
 */
export function render(items, controlsOnly) {
  /** @type {string[]} */
  const lines = [];
  /**
   * @param {Item} item
   * @param {number} depth
   */
  const write = ({ role, name, element, states, children, control }, depth) => {
    const wanted = !controlsOnly || control || role === "iframe" || (role === "option" && depth > 0);
    if (wanted) {
      const [first = "", ...rest] = name.length > LINE_LIMIT ? (name.match(/.{1,2000}(?: |$)|.{1,2000}/gu) ?? []) : [name];
      lines.push(`${depth}\t${element ? idOf(element) : 0}\t${role}${first && ` ${JSON.stringify(first)}`}\t${states}`);
      for (const part of rest) lines.push(`${depth + 1}\t0\ttext ${JSON.stringify(part)}\t`);
    }
    for (const child of children) write(child, wanted ? depth + 1 : depth);
  };
  for (const item of items) write(item, 0);
  return lines.join("\n");
}
