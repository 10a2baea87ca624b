// CodeMirror 6, which indents and closes brackets.

import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";

export function mount(parent, { text, readOnly }) {
  const height = EditorView.theme({ "&": { height: "200px" } });
  const extensions = [basicSetup, javascript(), height, EditorView.editable.of(!readOnly)];
  const view = new EditorView({ doc: text, extensions, parent });
  return () => view.state.doc.toString();
}
