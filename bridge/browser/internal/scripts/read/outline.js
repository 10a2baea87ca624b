// The page as a tree of roles, names and visible text.

import { NAME_LIMIT, nameOf, visibleTextIn } from "../aria/names.js";
import { isControl, roleOf } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { normalize, truncate } from "../dom/text.js";
import { childrenOf } from "../dom/tree.js";
import { EDITOR_TEXTAREA, isCodeEditor, isLineNumbers } from "../dom/widgets.js";
import { looksClickable } from "./clickable.js";
import { iconClasses, isNamelessIcon, mayBeNamedIcon } from "./icons.js";
import { CELL_ROLE, simplify } from "./outline-simplify.js";
import { flag, statesOf } from "./outline-states.js";
import { missingRowsNote } from "./partial.js";
import { isBoxVisible, Visibility } from "./visibility.js";

/** @typedef {import("./visibility.js").View} View */
/**
 * @template T
 * @typedef {import("../dom/slices.js").Walk<T>} Walk
 */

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
const CLASSES_LIMIT = 60;

/** The elements whose children are not outlined. */
const LEAF_TAG = /^(input|textarea|select|img|canvas|video|audio|progress|meter)$/;
/** The roles that only structure text. They are frequent, so no time is spent on their names and states. */
const TEXT_STRUCTURE_ROLE = /^(paragraph|listitem|row|cell|columnheader|term|definition|list|blockquote)$/;

/** Pages often make these invisible and draw their own, yet the invisible one is what a client must operate. */
const OFTEN_RESTYLED =
  'select, input:is([type="checkbox"], [type="radio"], [type="file"], [role="combobox"]), ' + EDITOR_TEXTAREA;

/**
 * Outlines some elements and all that is in them.
 * @param {Element[]} roots
 * @param {boolean} [withStates] must be false before an approval, since a code editor is asked for its value
 * @returns {Walk<{items: Item[], hidden: number, partial: boolean}>} hidden counts the pieces of text that nobody
 *   could see, and partial is set if a list has rows that are not loaded
 */
export function* outlineOf(roots, withStates = true) {
  const builder = new OutlineBuilder();
  builder.withStates = withStates;
  /** @type {Item[]} */
  const items = [];
  for (const root of roots) {
    yield* builder.addRoot(root, items);
  }
  return { items, hidden: builder.hidden, partial: builder.partial };
}

class OutlineBuilder {
  hidden = 0;
  partial = false;
  withStates = true;
  /** How many controls and icons lie around the present one. */
  #controlDepth = 0;
  #visibility = new Visibility();

  /**
   * @param {Element} root
   * @param {Item[]} items
   * @returns {Walk<void>}
   */
  *addRoot(root, items) {
    if (this.#visibility.isPauseDue(root)) {
      yield* this.#visibility.pause(null, root);
    }
    const view = this.#visibility.viewOf(root);
    if (view) {
      yield* this.#addElement(view, items);
    }
    endTextRun(items);
  }

  /**
   * @param {View} view
   * @param {Item[]} items
   * @returns {Walk<void>}
   */
  *#addChildren(view, items) {
    const missingRows = missingRowsNote(view.element, view.style);
    if (missingRows) {
      this.partial = true;
      endTextRun(items);
      items.push({ role: "note", name: missingRows, element: view.element, states: "", children: [] });
    }
    for (const child of childrenOf(view.element)) {
      if (this.#visibility.isPauseDue(child)) {
        yield* this.#visibility.pause(view, child);
      }
      if (child instanceof Text) {
        this.#addText(child, view, items);
      } else if (child instanceof Element) {
        const childView = this.#visibility.childView(view, child);
        if (childView && !isLineNumbers(child)) {
          yield* this.#addElement(childView, items);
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
   * @returns {Walk<void>}
   */
  *#addElement(view, items) {
    const role = roleOf(view.element);
    const clickable = !isControl(role) && role !== "iframe" && looksClickable(view);
    const isIcon = (!role || role === "image") && !clickable && this.#isIcon(view, role);
    if (role || clickable || isIcon) {
      endTextRun(items);
      for (const item of yield* this.#itemsFor(view, isIcon || !role ? "generic" : role, clickable)) {
        items.push(item);
      }
    } else if (breaksLine(view)) {
      endTextRun(items);
      yield* this.#addChildren(view, items);
      endTextRun(items);
    } else {
      yield* this.#addChildren(view, items);
    }
  }

  /**
   * Whether an element is an icon outside any control, which may be a button although nothing says so.
   * @param {View} view
   * @param {string} role
   */
  #isIcon(view, role) {
    if (this.#controlDepth) {
      return false;
    }
    if (mayBeNamedIcon(view.element)) {
      return !role && !visibleTextIn(this.#visibility, view).trim();
    }
    // Under a pointer cursor, the icon belongs to the clickable element around it.
    return isNamelessIcon(view) && view.style.cursor !== "pointer";
  }

  /**
   * @param {View} view
   * @param {string} role
   * @param {boolean} clickable whether it has no control's role, but seems to take clicks
   * @returns {Walk<Item[]>}
   */
  *#itemsFor(view, role, clickable) {
    const { element } = view;
    const control = role === "generic" || clickable || isControl(role) || isOperableCell(element, role);
    /** @type {Item} */
    const item = { role, name: "", element, states: "", children: [], control };
    const isLeaf = role === "iframe" || LEAF_TAG.test(element.localName) || isCodeEditor(element);
    if (!isLeaf) {
      const isOneControl = isControl(role) || (role === "generic" && !clickable);
      this.#controlDepth += Number(isOneControl);
      yield* this.#addChildren(view, item.children);
      this.#controlDepth -= Number(isOneControl);
      endTextRun(item.children);
    }
    const hasContent = item.children.length > 0 || ((item.control || isLeaf) && isPerceivable(view));
    if (!hasContent) {
      return CELL_ROLE.test(role) ? [item] : []; // An empty cell keeps the columns aligned.
    }
    if (element instanceof HTMLSelectElement) {
      item.children = optionItems(element);
    }
    this.#addNameAndStates(item, view, clickable);
    const isDecoration = role === "image" && !item.name && !clickable;
    return isDecoration ? [] : simplify(item);
  }

  /**
   * @param {Item} item
   * @param {View} view
   * @param {boolean} clickable
   */
  #addNameAndStates(item, view, clickable) {
    const { role } = item;
    const { element } = view;
    const isTextStructure = TEXT_STRUCTURE_ROLE.test(role);
    if (role !== "iframe" && (!isTextStructure || element.hasAttribute("aria-label"))) {
      item.name = nameOf(this.#visibility, view, role);
    }
    if (this.withStates && (item.control || !isTextStructure)) {
      item.states = statesOf(element, role) + flag("clickable", clickable);
    }
    if ((clickable || /^(button|link|generic)$/.test(role)) && !item.name && !item.children.length) {
      item.states += classState(element);
    }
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

/**
 * Whether a cell can be selected, edited or sorted by, so that it needs a ref of its own.
 * @param {Element} element
 * @param {string} role
 */
function isOperableCell(element, role) {
  return role === "gridcell" || (CELL_ROLE.test(role) && element.matches("[tabindex], [aria-sort]"));
}

/** @param {Element} control one that has no name and shows nothing else */
function classState(control) {
  const classes = truncate(normalize(iconClasses(control)), CLASSES_LIMIT);
  return classes && !takesText(control) ? ` class=${JSON.stringify(classes)}` : "";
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
