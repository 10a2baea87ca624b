// An editable element with no library. Its text is read as a page would before it saves it.

export function mount(parent, { text, mode }) {
  parent.contentEditable = mode;
  parent.style.whiteSpace = mode === "true" ? "" : "pre-wrap";
  parent.innerText = mode === "true" ? text.replaceAll(" ", "\u00a0") : text;
  const textOf = (node) => (node.nodeName === "BR" ? "\n" : (node.data ?? [...node.childNodes].map(textOf).join("")));
  const lineOf = (node) => `\n${textOf(node).replace(/\n$/, "")}`;
  return () => {
    const nodes = [...parent.childNodes];
    const all = nodes.map((node) => (node.nodeName === "DIV" ? lineOf(node) : textOf(node))).join("");
    const opensWithBlock = nodes[0]?.nodeName === "DIV";
    const closesWithBlock = nodes.at(-1)?.nodeName === "DIV";
    const lines = closesWithBlock ? all : all.replace(/\n$/, "");
    return lines.slice(opensWithBlock ? 1 : 0).replaceAll("\u00a0", " ");
  };
}
