// CodeMirror 5 in the place of a textarea. It indents and closes brackets.

import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript.js";

export function mount(parent, { text, readOnly }) {
  const textarea = parent.appendChild(document.createElement("textarea"));
  textarea.value = text;
  const editor = CodeMirror.fromTextArea(textarea, { lineNumbers: true, autoCloseBrackets: true, readOnly });
  editor.setSize(null, 200);
  return () => editor.getValue();
}
