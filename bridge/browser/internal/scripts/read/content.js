// The visible part of the page as text and as HTML, for reading.

import { idOf } from "../dom/ids.js";
import { childrenOf, isFrame } from "../dom/tree.js";
import { isSecret } from "./secrets.js";
import { isBoxVisible, Visibility } from "./visibility.js";

/** @typedef {import("./visibility.js").View} View */

const VOID_TAG = /^(area|br|col|hr|img|input|wbr)$/;
const ATTRIBUTE_LIMIT = 2000;
const METADATA_LIMIT = 300;

const KEPT_ATTRIBUTES = new Set(
  (
    "id class role name type for href src alt title placeholder action method lang rel itemprop datetime " +
    "colspan rowspan start disabled aria-label data-testid"
  ).split(" "),
);

// While the text is put together, these stand for the line breaks and spaces that must not be collapsed.
const HARD_BREAK = "\v";
const HARD_SPACE = "\f";

/**
 * Returns an element's visible content. In both the text and the HTML, a frame is marked by its id between two NULs.
 * @param {Element} root
 * @param {boolean} withHtml
 * @returns {{text: string, html: string, hidden: number, metadata: object}} hidden counts the pieces of text left out
 */
export function contentOf(root, withHtml) {
  const writer = new ContentWriter(withHtml);
  writer.write(root);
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

  /** @param {boolean} withHtml */
  constructor(withHtml) {
    this.#withHtml = withHtml;
  }

  /** @param {Element} root */
  write(root) {
    const view = this.#visibility.viewOf(root);
    if (view) {
      this.#writeElement(view);
    }
  }

  /** @param {View} view */
  #writeElement(view) {
    const { element } = view;
    const tag = element.localName;
    if (isFrame(element)) {
      this.#writeFrameMark(view);
      return;
    }
    if (element.matches("img, input, textarea, select") && !isBoxVisible(view)) {
      return;
    }
    const separator = separatorAfter(view.display);
    if (tag === "br") {
      this.text += HARD_BREAK;
    } else if (separator === "\n") {
      this.text += "\n"; // A block also starts on a new line.
    }
    if (this.#withHtml) {
      this.html += `<${tag}${attributesOf(element)}>`;
    }
    this.#writeContent(view);
    if (this.#withHtml && !VOID_TAG.test(tag)) {
      this.html += `</${tag}>`;
    }
    this.text += separator;
  }

  /** @param {View} view */
  #writeFrameMark(view) {
    if (isBoxVisible(view)) {
      const mark = `\n\0${idOf(view.element)}\0\n`;
      this.text += mark;
      this.html += mark;
    }
  }

  /** @param {View} view */
  #writeContent(view) {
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
      for (const child of childrenOf(element)) {
        this.#writeChild(child, view);
      }
    }
  }

  /**
   * @param {Node} child
   * @param {View} parent
   */
  #writeChild(child, parent) {
    if (child instanceof Element) {
      const view = this.#visibility.childView(parent, child);
      if (view) {
        this.#writeElement(view);
      }
    } else if (child instanceof Text) {
      if (child.data.trim() && this.#visibility.classifyText(child, parent) !== "visible") {
        this.hidden++;
      } else {
        this.#writeText(child.data, parent.style.whiteSpaceCollapse !== "collapse");
      }
    }
  }

  /**
   * @param {string} data
   * @param {boolean} preformatted
   */
  #writeText(data, preformatted) {
    // With a NUL, a page could forge a frame's mark. Unicode tags are invisible, and can carry a hidden message.
    const clean = data.replace(/[\0\u{e0000}-\u{e007f}]/gu, "");
    if (preformatted) {
      this.text += clean.replaceAll("\n", HARD_BREAK).replaceAll(" ", HARD_SPACE);
    } else {
      this.text += clean.replace(/\s+/g, " ");
    }
    if (this.#withHtml) {
      this.html += escapeHtml(clean);
    }
  }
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
  const collapsed = text.replace(/[ \t\n]{2,}/g, collapseRun);
  return collapsed.replaceAll(HARD_BREAK, "\n").replaceAll(HARD_SPACE, " ").trim();
}

/** @param {string} text */
function escapeHtml(text) {
  const escaped = text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  return escaped.replace(/[\u{e0000}-\u{e007f}]/gu, "");
}

/** @param {HTMLOptionElement} option */
function optionHtml(option) {
  return `<option value="${escapeHtml(option.value)}">${escapeHtml(option.label)}</option>`;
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
    html += ` value="${escapeHtml(element.value)}"`;
  }
  return html;
}

/**
 * The content of the first of some meta tags that has any.
 * @param {string[]} names
 */
function metaContent(...names) {
  for (const name of names) {
    const content = document.querySelector(`meta[name="${name}"], meta[property="${name}"]`)?.getAttribute("content");
    if (content) {
      return content.slice(0, METADATA_LIMIT);
    }
  }
  return "";
}

function metadata() {
  return {
    description: metaContent("description", "og:description"),
    author: metaContent("author", "article:author"),
    keywords: metaContent("keywords"),
    published: metaContent("article:published_time", "date"),
    siteName: metaContent("og:site_name"),
    lang: (document.documentElement.getAttribute("lang") ?? "").slice(0, 20),
  };
}
