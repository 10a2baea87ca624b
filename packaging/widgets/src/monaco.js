// Monaco as an application bundles it: there is no global "monaco" unless the page asks for one.

import * as monaco from "monaco-editor/editor.js";
import "monaco-editor/features/register.all.js";
import "monaco-editor/languages/definitions/python/register.js";

globalThis.MonacoEnvironment = { getWorker: () => new Worker("/bundles/monaco-worker.js", { type: "module" }) };

export function mount(parent, { text, readOnly, editContext, publish }) {
  if (publish) {
    globalThis.monaco = monaco;
  }
  const options = { value: text, language: "python", readOnly, editContext, formatOnPaste: true, automaticLayout: true };
  const editor = monaco.editor.create(parent, options);
  return () => editor.getValue();
}
