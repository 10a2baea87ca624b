// Ace, which indents and closes brackets.

import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-python.js";

export function mount(parent, { text, readOnly }) {
  const editor = ace.edit(parent, { value: text, mode: "ace/mode/python", readOnly });
  return () => editor.getValue();
}
