// ProseMirror with its basic schema and keys.

import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";

export function mount(parent, { text, readOnly }) {
  const paragraphs = text.split("\n").map((line) => schema.node("paragraph", null, line ? schema.text(line) : []));
  const state = EditorState.create({ doc: schema.node("doc", null, paragraphs), plugins: [keymap(baseKeymap)] });
  const view = new EditorView(parent, { state, editable: () => !readOnly });
  return () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n");
}
