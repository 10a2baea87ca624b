// Draws Python code that the user can edit and run, and what a run gave.
/** @import { Pick } from "./transcript.js" */
import { say } from "../language.js";
import { button, make } from "./dom.js";

/**
 * @param {string} code
 * @param {Pick} pick
 */
export function codeEditor(code, pick) {
  const editor = make("textarea", { value: code.trimEnd(), spellcheck: false, ariaLabel: say("Python code"), wrap: "off" });
  const run = button(say("Run"), () => pick(say("Run the code"), { do: "python", text: editor.value }));
  return make("div", { className: "code" }, editor, run);
}

/** @param {{ text: string, files: File[] }} output */
export function outputOf({ text, files }) {
  const printed = make("pre", { hidden: text === "" && files.length > 0 }, text || say("It printed nothing."));
  return make("div", { className: "output" }, printed, ...files.map(linkToSave));
}

/** @param {File} file */
function linkToSave(file) {
  // With this type, the browser never opens the file as a page of our origin.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  return make("a", { href, download: file.name }, say("Save {name}", { name: file.name }));
}
