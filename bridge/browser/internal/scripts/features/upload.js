// The methods that give the page a file whose pieces Go has added. Each starts observing, and returns the names of the
// files that the page was given.

import { Failure } from "../dom/failure.js";
import { centreOf } from "../dom/geometry.js";
import { contains, elementAt } from "../dom/tree.js";
import { requireEnabled } from "../input/actionability.js";
import { approvedElement } from "../input/approved.js";
import { dispatchInputAndChange } from "../input/events.js";
import { observeInput } from "../input/observer.js";
import { takeFile } from "../transfer/blobs.js";
import { takeFileChooser } from "../transfer/file-chooser.js";

/**
 * @typedef {object} Upload
 * @property {import("../input/approved.js").Approved} bound
 * @property {import("../transfer/blobs.js").FileRef} file
 * @property {boolean} add whether the files that an input already holds stay
 */

/** @param {Upload} upload */
export function setFiles(upload) {
  const input = /** @type {HTMLInputElement} */ (approvedElement(upload.bound));
  requireEnabled(input);
  return putInto(input, upload);
}

/** @param {Upload} upload */
export function answerFileChooser(upload) {
  const input = takeFileChooser();
  if (!input) {
    throw new Failure("page_changed", "the file chooser is no longer waiting, so nothing was uploaded. Open it again.");
  }
  return putInto(input, upload);
}

/**
 * @param {HTMLInputElement} input
 * @param {Upload} upload
 */
function putInto(input, { file, add }) {
  const transfer = new DataTransfer();
  const kept = add && input.multiple ? [...(input.files ?? [])] : [];
  for (const each of [...kept, takeFile(file)]) {
    transfer.items.add(each);
  }
  // The page may empty the list once it has the files.
  const names = [...transfer.files].map(({ name }) => name);
  observeInput(input);
  input.files = transfer.files;
  dispatchInputAndChange(input);
  return names;
}

/**
 * Drops the file on what lies at the middle of the element. drop-watch.js tells Go whether the page took it.
 * @param {Upload} upload
 */
export function dropFile({ bound, file }) {
  const zone = approvedElement(bound);
  requireEnabled(zone);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(takeFile(file));
  if (!bound.point) {
    zone.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
  const { x, y } = bound.point ?? centreOf(zone.getBoundingClientRect());
  const options = { bubbles: true, cancelable: true, composed: true, dataTransfer, clientX: x, clientY: y };
  observeInput(zone);
  for (const type of ["dragenter", "dragover", "drop"]) {
    // A page may lay a new element over the zone when a drag enters it.
    const hit = elementAt(x, y);
    const receiver = hit && contains(zone, hit) ? hit : zone;
    receiver.dispatchEvent(new DragEvent(type, options));
  }
  return [file.name];
}
