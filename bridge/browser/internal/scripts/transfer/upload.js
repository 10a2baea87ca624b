// Giving a file to the page.

import { Failure } from "../dom/failure.js";
import { requireEnabled } from "../input/actionability.js";
import { dispatchInputAndChange } from "../input/events.js";
import { previewOf } from "../read/describe.js";
import { takeFile } from "./blobs.js";

/**
 * Puts a file into a file input, or drops it on any other element.
 * @param {Element} element
 * @param {import("./blobs.js").FileRef} file
 * @param {boolean} add whether the files that an input already holds stay
 * @returns {string[]} the names of the files that the element was given
 */
export function uploadFile(element, file, add) {
  const transfer = new DataTransfer();
  const input = element instanceof HTMLInputElement && element.files ? element : null;
  if (add && input?.multiple) {
    for (const earlier of input.files ?? []) {
      transfer.items.add(earlier);
    }
  }
  transfer.items.add(takeFile(file));
  requireEnabled(element);
  // The page may empty the list once it has the files.
  const names = [...transfer.files].map(({ name }) => name);
  if (input) {
    input.files = transfer.files;
    dispatchInputAndChange(input);
  } else {
    drop(element, transfer);
  }
  return names;
}

/**
 * @param {Element} element
 * @param {DataTransfer} dataTransfer
 */
function drop(element, dataTransfer) {
  const options = { bubbles: true, cancelable: true, composed: true, dataTransfer };
  element.dispatchEvent(new DragEvent("dragenter", options));
  element.dispatchEvent(new DragEvent("dragover", options));
  const event = new DragEvent("drop", options);
  element.dispatchEvent(event);
  // A page that takes a drop has to cancel the event, or the browser would open the file.
  if (!event.defaultPrevented) {
    const advice = "Name the input[type=file]; it may be hidden.";
    throw new Failure("bad_argument", `${previewOf(element)} is no file input and takes no drop. ${advice}`);
  }
}
