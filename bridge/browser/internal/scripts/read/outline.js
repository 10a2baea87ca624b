// The page as a tree of roles, names and visible text.

import { NAME_LIMIT, nameOf } from "../aria/names.js";
import { controlOfLabel, isControl, roleOf } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { normalize, truncate } from "../dom/text.js";
import { childrenOf } from "../dom/tree.js";
import { flag, statesOf, valueState } from "./outline-states.js";
import { isBoxVisible, Visibility } from "./visibility.js";

/** @typedef {import("./visibility.js").View} View */

/**
 * One line of the outline, and the lines below it.
 * @typedef {object} Item
 * @property {string} role "text" for a run of text
 * @property {string} name
 * @property {Element | null} element null if the line gets no ref
 * @property {string} states
 * @property {Item[]} children
 * @property {boolean} [control] whether a client can operate it
 * @property {boolean} [open] for a run of text: whether more text may still join it
 */

const OPTION_LIMIT = 300;

/** The elements whose children are not outlined. */
const LEAF_TAG = /^(input|textarea|select|img|canvas|video|audio|progress|meter)$/;
const CELL_ROLE = /^(cell|gridcell|columnheader|rowheader)$/;
/** The roles that only structure text. They are frequent, so no time is spent on their names and states. */
const TEXT_STRUCTURE_ROLE = /^(paragraph|listitem|row|cell|columnheader|term|definition|list|blockquote)$/;

const CLICKABLE_ATTRIBUTES = '[onclick], [ondblclick], [draggable="true"], [tabindex="0"]';
/** Pages often make these invisible and draw their own, yet the invisible one is what a client must operate. */
const OFTEN_RESTYLED = 'select, input[type="checkbox"], input[type="radio"], input[type="file"]';

/**
 * Outlines some elements and all that is in them.
 * @param {Element[]} roots
 * @returns {{items: Item[], hidden: number}} hidden counts the pieces of text that nobody could see
 */
export function outlineOf(roots) {
  const builder = new OutlineBuilder();
  const items = roots.flatMap((root) => builder.build(root));
  return { items, hidden: builder.hidden };
}

class OutlineBuilder {
  hidden = 0;
  #visibility = new Visibility();

  /** @param {Element} root */
  build(root) {
    /** @type {Item[]} */
    const items = [];
    const view = this.#visibility.viewOf(root);
    if (view) {
      this.#addElement(view, items);
    }
    endTextRun(items);
    return items;
  }

  /**
   * @param {View} view
   * @param {Item[]} items
   */
  #addChildren(view, items) {
    for (const child of childrenOf(view.element)) {
      if (child instanceof Text) {
        this.#addText(child, view, items);
      } else if (child instanceof Element) {
        const childView = this.#visibility.childView(view, child);
        if (childView) {
          this.#addElement(childView, items);
        }
      }
    }
  }

  /**
   * @param {Text} text
   * @param {View} view the view of its parent
   * @param {Item[]} items
   */
  #addText(text, view, items) {
    const { data } = text;
    const isBlank = !data.trim();
    const last = items.at(-1);
    if (!isBlank && this.#visibility.classifyText(text, view) !== "visible") {
      this.hidden++;
    } else if (last?.open) {
      last.name += data;
    } else if (!isBlank) {
      items.push({ role: "text", name: data, element: view.element, states: "", children: [], open: true });
    }
  }

  /**
   * @param {View} view
   * @param {Item[]} items
   */
  #addElement(view, items) {
    const role = roleOf(view.element);
    const clickable = !isControl(role) && role !== "iframe" && looksClickable(view);
    if (role || clickable) {
      endTextRun(items);
      items.push(...this.#itemsFor(view, role || "generic", clickable));
    } else if (breaksLine(view)) {
      endTextRun(items);
      this.#addChildren(view, items);
      endTextRun(items);
    } else {
      this.#addChildren(view, items);
    }
  }

  /**
   * @param {View} view
   * @param {string} role
   * @param {boolean} clickable whether it has no control's role, but seems to take clicks
   * @returns {Item[]}
   */
  #itemsFor(view, role, clickable) {
    const { element } = view;
    /** @type {Item} */
    const item = { role, name: "", element, states: "", children: [], control: clickable || isControl(role) };
    const isLeaf = role === "iframe" || LEAF_TAG.test(element.localName);
    if (!isLeaf) {
      this.#addChildren(view, item.children);
      endTextRun(item.children);
    }
    const hasContent = item.children.length > 0 || ((item.control || isLeaf) && isPerceivable(view));
    if (!hasContent) {
      return CELL_ROLE.test(role) ? [item] : []; // An empty cell keeps the columns aligned.
    }
    if (element instanceof HTMLSelectElement) {
      item.children = optionItems(element);
    }
    const isTextStructure = TEXT_STRUCTURE_ROLE.test(role);
    if (role !== "iframe" && (!isTextStructure || element.hasAttribute("aria-label"))) {
      item.name = nameOf(this.#visibility, view, role);
    }
    if (item.control || !isTextStructure) {
      item.states = statesOf(element, role) + flag("clickable", clickable);
    }
    const isDecoration = role === "image" && !item.name && !clickable;
    return isDecoration ? [] : simplify(item);
  }
}

/** @param {View} view */
function breaksLine({ display, element }) {
  return (display !== "inline" && display !== "contents") || element.localName === "br";
}

/** @param {View} view */
function isPerceivable(view) {
  if (isBoxVisible(view)) {
    return true;
  }
  const parentOpacity = view.parent?.opacity ?? 1;
  return view.element.matches(OFTEN_RESTYLED) && view.style.visibility === "visible" && parentOpacity > 0;
}

/** @param {View} view */
function hasPointerCursor(view) {
  view.hasPointerCursor ??= view.style.cursor === "pointer";
  return view.hasPointerCursor;
}

/** @param {View} view */
function looksClickable(view) {
  const { element, parent } = view;
  // The cursor is inherited, so only the outermost element that has it counts.
  if (hasPointerCursor(view) && !(parent && hasPointerCursor(parent))) {
    return !controlOfLabel(element);
  }
  return element.hasAttributes() && element !== document.body && element.matches(CLICKABLE_ATTRIBUTES);
}

/**
 * If the last item is a run of text, closes it, so that later text starts a new line.
 * @param {Item[]} items
 */
function endTextRun(items) {
  const last = items.at(-1);
  if (!last?.open) {
    return;
  }
  last.open = false;
  last.name = normalize(last.name);
  if (!last.name) {
    items.pop();
  }
}

/** @param {HTMLSelectElement} select */
function optionItems(select) {
  const options = [...select.options].filter((option) => !option.hidden);
  /** @type {Item[]} */
  const items = options.slice(0, OPTION_LIMIT).map((option) => ({
    role: "option",
    name: truncate(normalize(option.label), NAME_LIMIT),
    element: null,
    states: flag("selected", option.selected) + flag("disabled", option.disabled),
    children: [],
  }));
  const omitted = options.length - items.length;
  if (omitted) {
    items.push({ role: "text", name: `and ${omitted} more options`, element: null, states: "", children: [] });
  }
  return items;
}

/** @param {Item} item */
function isText(item) {
  return item.role === "text";
}

/** @param {Item} item */
function isPlainCell(item) {
  return CELL_ROLE.test(item.role) && !item.control && !item.children.length;
}

/**
 * Whether a child says anything that its parent's name does not.
 * @param {Item} child
 * @param {Item} parent
 */
function addsToName(child, parent) {
  if (child.control || parent.role === "heading") {
    return child.control;
  }
  return child.role === "option" || child.children.length > 0 || !parent.name.includes(child.name);
}

/**
 * Says the same as an item in fewer lines.
 * @param {Item} item
 * @returns {Item[]}
 */
function simplify(item) {
  const { role, element, children } = item;
  if (item.name) {
    item.children = children.filter((child) => addsToName(child, item));
  } else if (element && takesText(element) && children.every(isText)) {
    // The text in an editor is its value.
    item.states += valueState(children.map((child) => child.name).join("\n"));
    item.children = [];
  } else if (children.length === 1 && isText(children[0])) {
    item.name = children[0].name;
    item.children = [];
  } else if (role === "row" && children.every(isPlainCell)) {
    item.name = children.map((cell) => cell.name).join(" | ");
    item.children = [];
  } else if (!item.control && children.length === 1 && (CELL_ROLE.test(role) || /^(listitem|paragraph)$/.test(role))) {
    // A mere wrapper gives way to its only child.
    return children;
  }
  return [item];
}
