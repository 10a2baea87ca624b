// Takes the files that are dropped or chosen, and lists the chat's documents.
/** @import { ChatDocument } from "../documents.js" */
/** @import { Pick } from "./transcript.js" */
import { say } from "../language.js";
import { button, find, make } from "./dom.js";

/** @param {Pick} pick */
export function takeFiles(pick) {
  const chooser = /** @type {HTMLInputElement} */ (find("#files"));
  const take = (/** @type {FileList | null | undefined} */ list) => {
    const files = [...(list ?? [])];
    if (files.length > 0) {
      pick(files.map(({ name }) => name).join(", "), { do: "attach", files });
    }
  };
  find("#attach").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files);
    chooser.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        take(type === "drop" ? event.dataTransfer.files : undefined);
      }
    });
  }
}

/**
 * @param {ChatDocument[]} documents
 * @param {Pick} pick
 */
export function drawDocuments(documents, pick) {
  const chips = documents.map(({ name }) => {
    const label = say("Remove {name}", { name });
    const remove = button("×", () => pick(label, { do: "detach", text: name }));
    remove.ariaLabel = label;
    return make("li", {}, make("span", {}, name), remove);
  });
  find("#documents").replaceChildren(...chips);
}
