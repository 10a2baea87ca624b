// The visible part of the page as text and as HTML, for reading.

import { idOf } from "../dom/ids.js";
import { childrenOf, isFrame } from "../dom/tree.js";
import { codeEditorOf, isCodeEditor, isLineNumbers } from "../dom/widgets.js";
import { CODE_LINE, codeOf } from "./code-editors.js";
import { isFieldShown, valueTextOf } from "./content-values.js";
import { metadata } from "./metadata.js";
import { displayedValue } from "./outline-states.js";
import { missingRowsNote } from "./partial.js";
import { isSecret } from "./secrets.js";
import { isBoxVisible, Visibility } from "./visibility.js";

/** @typedef {import("./visibility.js").View} View */
/**
 * @template T
 * @typedef {import("../dom/slices.js").Walk<T>} Walk
 */

const VOID_TAG = /^(area|br|col|hr|img|input|wbr)$/;
const ATTRIBUTE_LIMIT = 2000;

const KEPT_ATTRIBUTES = new Set(
  (
    "id class role name type for href src alt title placeholder action method lang rel itemprop datetime " +
    "colspan rowspan start disabled aria-label aria-checked data-testid"
  ).split(" "),
);

// While the text is put together, these stand for the white space that must not be collapsed.
const HARD_BREAK = "\ufdd0";
const HARD_SPACE = "\ufdd1";
const HARD_TAB = "\ufdd2";
/** This keeps an empty paragraph of an editor from being collapsed. */
const EMPTY_LINE = "\ufdd3";

/**
 * Returns an element's visible content. In both the text and the HTML, a frame is marked by its id between two NULs.
 * @param {Element} root
 * @param {boolean} withHtml
 * @param {boolean} [withValues] whether the values of fields, ticks, alt texts and editors' whole texts count as text
 * @returns {Walk<{text: string, html: string, hidden: number, metadata: object}>} hidden counts the texts left out
 */
export function* contentOf(root, withHtml, withValues = false) {
  const writer = new ContentWriter(withHtml, withValues);
  // The element that holds an editor's lines has only those in view.
  const editor = withValues && !root.closest(CODE_LINE) ? codeEditorOf(root) : null;
  yield* writer.write(editor ?? root);
  return {
    html: writer.html.toWellFormed(),
    text: collapseWhiteSpace(writer.text).toWellFormed(),
    hidden: writer.hidden,
    metadata: metadata(),
  };
}

class ContentWriter {
  text = "";
  html = "";
  hidden = 0;
  #visibility = new Visibility();
  #withHtml;
  #withValues;

  /**
   * @param {boolean} withHtml
   * @param {boolean} withValues
   */
  constructor(withHtml, withValues) {
    this.#withHtml = withHtml;
    this.#withValues = withValues;
  }

  /**
   * @param {Element} root
   * @returns {Walk<void>}
   */
  *write(root) {
    const view = this.#visibility.viewOf(root);
    if (view) {
      yield* this.#writeElement(view);
    }
  }

  /**
   * @param {View} view
   * @returns {Walk<void>}
   */
  *#writeElement(view) {
    const { element } = view;
    const tag = element.localName;
    if (isFrame(element)) {
      this.#writeFrameMark(view);
      return;
    }
    if (isLineNumbers(element) || (element.matches("img, input, textarea, select") && !isFieldShown(view))) {
      return;
    }
    if (this.#withValues && isCodeEditor(element)) {
      this.#writeCode(view);
      return;
    }
    const separator = separatorAfter(view.display);
    if (tag === "br") {
      this.text += endsEditableBlock(view) ? EMPTY_LINE : HARD_BREAK;
    } else if (separator === "\n") {
      this.text += "\n"; // A block also starts on a new line.
    }
    if (this.#withHtml) {
      this.html += `<${tag}${attributesOf(element)}>`;
    }
    if (this.#withValues) {
      this.text += withoutMarks(valueTextOf(view));
    }
    yield* this.#writeContent(view);
    if (this.#withHtml && !VOID_TAG.test(tag)) {
      this.html += `</${tag}>`;
    }
    this.text += separator;
    if (this.#withValues) {
      this.#writeMissingRows(view);
    }
  }

  /** @param {View} view */
  #writeMissingRows({ element, style }) {
    const note = missingRowsNote(element, style);
    if (note) {
      const line = `[Here ${note}. Read them all with chrome_read_table.]`;
      this.text += `\n${line}\n`;
      this.html += this.#withHtml ? `<p><code>${line}</code></p>` : "";
    }
  }

  /** @param {View} view */
  #writeCode(view) {
    if (isBoxVisible(view)) {
      this.text += "\n";
      this.html += this.#withHtml ? "<pre><code>" : "";
      this.#writeText(codeOf(view.element), true);
      this.html += this.#withHtml ? "</code></pre>" : "";
      this.text += "\n";
    }
  }

  /** @param {View} view */
  #writeFrameMark(view) {
    if (isBoxVisible(view)) {
      const mark = `\n\0${idOf(view.element)}\0\n`;
      this.text += mark;
      this.html += mark;
    }
  }

  /**
   * @param {View} view
   * @returns {Walk<void>}
   */
  *#writeContent(view) {
    const { element } = view;
    if (element instanceof HTMLSelectElement) {
      if (this.#withHtml) {
        this.html += [...element.options].map(optionHtml).join("");
      }
    } else if (element instanceof HTMLTextAreaElement) {
      if (!isSecret(element)) {
        this.#writeText(element.value, true);
      }
    } else {
      yield* this.#writeChildren(view);
    }
  }

  /**
   * @param {View} view
   * @returns {Walk<void>}
   */
  *#writeChildren(view) {
    for (const child of childrenOf(view.element)) {
      if (this.#visibility.isPauseDue(child)) {
        yield* this.#visibility.pause(view, child);
      }
      if (child instanceof Text) {
        this.#writeTextNode(child, view);
      } else if (child instanceof Element) {
        const childView = this.#visibility.childView(view, child);
        if (childView) {
          yield* this.#writeElement(childView);
        }
      }
    }
  }

  /**
   * @param {Text} node
   * @param {View} parent
   */
  #writeTextNode(node, parent) {
    const { data } = node;
    if (data.trim() && this.#visibility.classifyText(node, parent) !== "visible") {
      this.hidden++;
      return;
    }
    const isTyped = data.includes("\u00a0") && parent.element.matches(":read-write");
    this.#writeText(data, parent.style.whiteSpaceCollapse !== "collapse", isTyped);
  }

  /**
   * @param {string} data
   * @param {boolean} preformatted
   * @param {boolean} [isTyped] whether it is the text of a rich-text editor
   */
  #writeText(data, preformatted, isTyped = false) {
    const clean = withoutMarks(data);
    if (preformatted) {
      this.text += clean.replaceAll("\n", HARD_BREAK).replaceAll(" ", HARD_SPACE).replaceAll("\t", HARD_TAB);
    } else if (isTyped) {
      // The browser keeps the spaces that were typed as no-break spaces.
      this.text += clean.replaceAll("\u00a0", HARD_SPACE).replace(/\s+/g, " ");
    } else {
      this.text += clean.replace(/\s+/g, " ");
    }
    if (this.#withHtml) {
      this.html += escapeHtml(clean);
    }
  }
}

/**
 * With a NUL, a page could forge a frame's mark. Unicode tags are invisible, and can carry a hidden message.
 * @param {string} text
 */
function withoutMarks(text) {
  return text.replace(/[\0\ufdd0-\ufdd3\u{e0000}-\u{e007f}]/gu, "");
}

/**
 * An editor ends a paragraph with a <br> that makes no new line, so that an empty one stays open.
 * @param {View} view the view of a <br>
 */
function endsEditableBlock({ element, parent }) {
  return !element.nextSibling && parent?.display !== "inline" && Boolean(parent?.element.matches(":read-write"));
}

/** @param {string} display */
function separatorAfter(display) {
  if (display === "table-cell") {
    return "\t";
  }
  return display.startsWith("inline") || display === "contents" ? "" : "\n";
}

/** @param {string} run spaces, tabs and line breaks that follow one another */
function collapseRun(run) {
  if (run.includes("\n")) {
    return "\n";
  }
  // Every tab stays, since it ends a cell.
  return run.includes("\t") ? run.replaceAll(" ", "") : " ";
}

/** @param {string} text */
function collapseWhiteSpace(text) {
  const collapsed = text.replace(/[ \t\n]{2,}/g, collapseRun).trim();
  const lines = collapsed.replaceAll(HARD_BREAK, "\n").replaceAll(EMPTY_LINE, "");
  return lines.replaceAll(HARD_SPACE, " ").replaceAll(HARD_TAB, "\t");
}

/** @param {string} text */
function escapeHtml(text) {
  return withoutMarks(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @param {HTMLOptionElement} option */
function optionHtml(option) {
  const selected = option.selected ? " selected" : "";
  return `<option value="${escapeHtml(option.value)}"${selected}>${escapeHtml(option.label)}</option>`;
}

/** @param {Element} element */
function attributesOf(element) {
  let html = "";
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? "";
    if (KEPT_ATTRIBUTES.has(name) && !value.startsWith("data:")) {
      html += ` ${name}="${escapeHtml(value.slice(0, ATTRIBUTE_LIMIT))}"`;
    }
  }
  if (element instanceof HTMLInputElement && !isSecret(element)) {
    html += ` value="${escapeHtml(element.files ? displayedValue(element) : element.value)}"`;
    html += element.checked ? " checked" : "";
  }
  return html;
}
