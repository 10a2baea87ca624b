// The text of a rich-text editor, with one line for each paragraph or line break.
// innerText will not do: it puts an empty line between paragraphs, and counts the <br> that keeps an empty one open.

import { childrenOf } from "../dom/tree.js";

/** Editors put these into empty places, for the caret to stand on. */
const CARET_FILLERS = /[\u200b\ufeff]/g;

/**
 * Whether an element is a hint such as "Write a message", which some editors keep inside the editable element.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isPlaceholder(element, style) {
  return element.matches('[contenteditable="false"]') && style.pointerEvents === "none";
}

/** @param {Element} editor */
export function richTextOf(editor) {
  /** @type {string[]} */
  const blocks = [];
  let run = "";

  function endBlock() {
    if (run) {
      blocks.push(run.replace(/\n$/, "").replace(CARET_FILLERS, ""));
    }
    run = "";
  }

  /** @param {Element} parent */
  function addChildren(parent) {
    const collapses = getComputedStyle(parent).whiteSpaceCollapse === "collapse";
    for (const child of childrenOf(parent)) {
      if (child instanceof Element) {
        addElement(child);
      } else if (child instanceof Text && !collapses) {
        run += child.data;
      } else if (child instanceof Text && (run || /[^ \t\n]/.test(child.data))) {
        // Where spaces collapse, the browser keeps those that were typed as no-break spaces.
        run += child.data.replace(/[ \t\n]+/g, " ").replaceAll("\u00a0", " ");
      }
    }
  }

  /** @param {Element} element */
  function addElement(element) {
    const style = getComputedStyle(element);
    if (style.display === "none" || isPlaceholder(element, style)) {
      return;
    }
    if (element instanceof HTMLBRElement) {
      run += "\n";
    } else if (element instanceof HTMLImageElement) {
      run += element.alt; // Some editors show an emoji as a picture.
    } else if (/^(inline|contents)/.test(style.display)) {
      addChildren(element);
    } else {
      endBlock();
      addChildren(element);
      endBlock();
    }
  }

  addChildren(editor);
  endBlock();
  return blocks.join("\n");
}
