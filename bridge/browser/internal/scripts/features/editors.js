// The methods that put text into code editors and rich-text editors, and read it back. None uses the system's clipboard.

import { Failure } from "../dom/failure.js";
import { connectedElement, elementOf } from "../dom/ids.js";
import { truncate } from "../dom/text.js";
import { nextChange } from "../dom/waits.js";
import { codeEditorOf } from "../dom/widgets.js";
import { focusElement, requireEnabled } from "../input/actionability.js";
import { approvedElement } from "../input/approved.js";
import { observeInput } from "../input/observer.js";
import { askEditor, connectEditor } from "../read/code-editors.js";
import { previewOf } from "../read/describe.js";
import { richTextOf } from "../read/rich-text.js";

/** How long an editor may take to show a text that it was given. */
const SETTLE_TIMEOUT_MS = 600;
/** The browser announces a new selection in a later task, but not if it is the same as before. */
const SELECTION_TIMEOUT_MS = 50;
const QUOTED_LIMIT = 300;

/** @type {WeakMap<Element, string>} */
const textsBefore = new WeakMap();

/** @param {Element} element */
function textOf(element) {
  const editor = codeEditorOf(element);
  return editor ? askEditor(editor)?.text : richTextOf(element);
}

/** @param {string} text */
function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * Checks that a code editor can be changed, gives it the focus and starts observing.
 * @param {{bound: import("../input/approved.js").Approved}} request
 */
export function prepareCodeEditor({ bound }) {
  const element = approvedElement(bound);
  const editor = codeEditorOf(element) ?? element;
  const state = connectEditor(editor);
  if (!state) {
    const advice = "Press single keys in it, and check the result on a screenshot.";
    throw new Failure("unsupported", `this editor's text cannot be read back, so nothing was typed. ${advice}`);
  }
  requireEnabled(editor);
  if (state.readOnly) {
    throw new Failure("disabled", `${previewOf(editor)} is read-only. Look for a button that starts editing.`);
  }
  observeInput(editor);
  focusElement(editor);
}

/**
 * Replaces a code editor's text, or with insert only its selection.
 * @param {{id: number, value: string, insert: boolean}} request
 */
export function editCode({ id, value, insert }) {
  const element = elementOf(id);
  const before = askEditor(codeEditorOf(element) ?? element, insert ? { insert: value } : { replace: value });
  textsBefore.set(element, before?.text ?? "");
}

/**
 * Selects all of a rich-text editor's content, and waits until the editor has been told.
 * @param {{id: number}} target
 */
export async function selectRichText({ id }) {
  const editor = elementOf(id);
  focusElement(editor);
  textsBefore.set(editor, richTextOf(editor));
  if (editor.parentElement?.isContentEditable) {
    getSelection()?.selectAllChildren(editor);
  } else {
    document.execCommand("selectAll"); // This selects as Ctrl+A does, which is what editors expect.
  }
  await new Promise((resolve) => {
    document.addEventListener("selectionchange", resolve, { once: true });
    setTimeout(resolve, SELECTION_TIMEOUT_MS);
  });
  await new Promise((resolve) => setTimeout(resolve)); // Some editors take the selection in a timer.
}

/**
 * ProseMirror drops the empty lines of plain text, but keeps all white space of what it takes for its own markup.
 * @param {string} text
 */
function proseMirrorMarkup(text) {
  const lines = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\n");
  return `<p data-pm-slice="1 1 []">${lines.join("</p><p>")}</p>`;
}

/**
 * Offers a text to a rich-text editor as a paste event, and tells whether the editor has taken it.
 * @param {{id: number, value: string}} request
 */
export function pasteRichText({ id, value }) {
  const editor = elementOf(id);
  const text = withPlainLineEnds(value);
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (editor.closest(".ProseMirror")) {
    clipboardData.setData("text/html", proseMirrorMarkup(text));
  }
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !editor.dispatchEvent(paste);
}

/**
 * The text that an editor will be read to hold if it has taken a value.
 * @param {Element} editor
 * @param {string} value
 */
function expectedText(editor, value) {
  const text = withPlainLineEnds(value);
  const collapses = !codeEditorOf(editor) && getComputedStyle(editor).whiteSpaceCollapse === "collapse";
  return collapses ? text.replaceAll("\u00a0", " ") : text;
}

/**
 * Where a text first differs from the wanted one, and the text from that line on.
 * @param {string} text
 * @param {string} wanted
 */
function firstDifference(text, wanted) {
  const lines = text.split("\n");
  const wantedLines = wanted.split("\n");
  const differing = lines.findIndex((line, index) => line !== wantedLines[index]);
  const index = differing < 0 ? lines.length - 1 : differing;
  const start = text.length > QUOTED_LIMIT ? index : 0;
  return { fromLine: start + 1, holds: truncate(lines.slice(start).join("\n"), QUOTED_LIMIT) };
}

/**
 * Waits until an editor holds a value, or has had its time. With insert, the value may be a part of its text.
 * The result is null if the editor has gone.
 * @param {{id: number, value: string, insert: boolean}} request
 */
export async function checkEditor({ id, value, insert }) {
  const deadline = performance.now() + SETTLE_TIMEOUT_MS;
  // A page that takes an edit back mostly does so in a timer.
  await new Promise((resolve) => setTimeout(resolve));
  for (;;) {
    const editor = connectedElement(id);
    const exact = editor && textOf(editor);
    if (!editor || exact === undefined) {
      return null;
    }
    const text = withPlainLineEnds(exact);
    const wanted = expectedText(editor, value);
    const unchanged = exact === textsBefore.get(editor);
    const same = insert ? !unchanged && text.includes(wanted) : text === wanted;
    if (same || performance.now() > deadline) {
      const otherLineEnds = same && !insert && exact.split("\r").length !== value.split("\r").length;
      return { same, unchanged, otherLineEnds, ...firstDifference(text, wanted) };
    }
    await nextChange();
  }
}
