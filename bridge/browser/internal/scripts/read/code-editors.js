// The text of code editors. They render only the lines in view, so it is asked of editor-apis.js in the page's world.

import { Failure } from "../dom/failure.js";

/** One rendered line of an editor. */
export const CODE_LINE = ".view-lines > .view-line, .CodeMirror-code .CodeMirror-line, .cm-line, .ace_line";

/** The type of the events that editor-apis.js answers. It is empty until that has been asked for. */
let channel = "";
let hasSearchedMemory = false;

/**
 * Returns an editor's state, and then makes an edit if one is given. It gives undefined if the editor does not answer.
 * @param {Element} editor
 * @param {{replace?: string, insert?: string}} [edit]
 * @returns {{text: string, readOnly: boolean} | undefined}
 */
export function askEditor(editor, edit = {}) {
  if (!channel) {
    return undefined;
  }
  /** @type {any} */
  let answer;
  const listening = new AbortController();
  const onAnswer = (/** @type {any} */ event) => {
    answer = JSON.parse(event.detail);
  };
  addEventListener(`${channel}-answer`, onAnswer, { signal: listening.signal });
  editor.dispatchEvent(new CustomEvent(channel, { composed: true, detail: JSON.stringify(edit) }));
  listening.abort();
  return typeof answer?.text === "string" ? answer : undefined;
}

/**
 * Like askEditor, but if Go can do something to make the editor answer, it ends the present call with the reply
 * "editors". That happens twice in a document at most: the second time, Go looks for Monaco in the page's memory.
 * @param {Element} editor
 */
export function connectEditor(editor) {
  const state = askEditor(editor);
  const searchMemory = channel !== "" && !hasSearchedMemory && editor.matches(".monaco-editor");
  if (state || (channel && !searchMemory)) {
    return state;
  }
  hasSearchedMemory = searchMemory;
  channel = String(Math.random());
  throw new Failure("editors", JSON.stringify({ channel, searchMemory }));
}

/**
 * An editor's whole text. If it does not answer, that is the lines in view and a line that says what is missing.
 * @param {Element} editor
 */
export function codeOf(editor) {
  return connectEditor(editor)?.text ?? renderedCode(editor);
}

/** @param {Element} editor */
function renderedCode(editor) {
  const top = (/** @type {Element} */ line) => line.getBoundingClientRect().top;
  const lines = [...editor.querySelectorAll(CODE_LINE)].toSorted((one, other) => top(one) - top(other));
  const texts = lines.map((line) => line.textContent.replaceAll("\u00a0", " ").replaceAll("\u200b", ""));
  const sizer = editor.querySelector(".view-lines, .CodeMirror-sizer, .ace_scrollbar-v > *") ?? editor;
  const total = Math.max(lines.length, Math.round(sizer.scrollHeight / (lines[0]?.clientHeight || Infinity)));
  return [...texts, `[This is only the part in view: ${lines.length} of about ${total} lines.]`].join("\n");
}
