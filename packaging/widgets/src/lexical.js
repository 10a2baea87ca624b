// Lexical, for rich or for plain text.

import { registerPlainText } from "@lexical/plain-text";
import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";

export function mount(parent, { text, readOnly, plain }) {
  parent.contentEditable = String(!readOnly);
  parent.role = "textbox";
  const editor = createEditor({ editable: !readOnly });
  editor.setRootElement(parent);
  const register = plain ? registerPlainText : registerRichText;
  register(editor);
  const paragraphs = () => text.split("\n").map((line) => $createParagraphNode().append($createTextNode(line)));
  editor.update(() => $getRoot().append(...paragraphs()), { discrete: true });
  const lines = () => $getRoot().getChildren().map((block) => block.getTextContent());
  return () => editor.read(lines).join("\n");
}
