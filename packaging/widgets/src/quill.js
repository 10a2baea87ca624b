// Quill. Its text always ends with a line break of its own.

import Quill from "quill";
import "quill/dist/quill.core.css";

export function mount(parent, { text, readOnly }) {
  const quill = new Quill(parent, { readOnly });
  quill.setText(text);
  return () => quill.getText().slice(0, -1);
}
