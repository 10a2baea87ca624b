// Noticing what the user writes in a code editor or a rich-text editor.

import { takesText } from "../aria/states.js";
import { codeEditorOf } from "../dom/widgets.js";
import { askEditor } from "../read/code-editors.js";
import { richTextOf } from "../read/rich-text.js";

/**
 * The code editor or rich-text editor that has the keys when this element has the focus.
 * @param {Element} element
 */
export function editorOf(element) {
  return codeEditorOf(element) ?? (takesText(element) && !element.matches("input, textarea") ? element : null);
}

/**
 * An editor's whole text, or undefined if it does not tell.
 * @param {Element} editor
 */
function editorText(editor) {
  return codeEditorOf(editor) ? askEditor(editor)?.text : richTextOf(editor);
}

export class EditWatcher {
  #onEdit;
  /** @type {Element | null} */
  #editor = null;
  /** @type {string | undefined} */
  #text;

  /** @param {(editor: Element, text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /**
   * Reports what is left of the editor that was watched, and then watches this one, or none.
   * @param {Element | null} editor
   */
  watch(editor) {
    this.check();
    this.#editor = editor;
    this.#text = editor ? editorText(editor) : undefined;
  }

  /** Reports the watched editor's text, if that has changed. */
  check() {
    const editor = this.#editor;
    const text = editor?.isConnected ? editorText(editor) : undefined;
    if (editor && text !== undefined && text !== this.#text) {
      this.#text = text;
      this.#onEdit(editor, text);
    }
  }
}
