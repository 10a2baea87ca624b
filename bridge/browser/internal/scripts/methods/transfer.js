// The methods that move bytes between Go, the page and the page's server.

import { approvedElement } from "../input/approved.js";
import { observeInput } from "../input/observer.js";
import { uploadFile } from "../transfer/upload.js";

export { addPiece, dropBlob, readPiece } from "../transfer/blobs.js";
export { abortSend, send } from "../transfer/request.js";

/**
 * Starts observing, and gives an element a file whose pieces Go has added.
 * @param {object} request
 * @param {import("../input/approved.js").Approved} request.bound
 * @param {import("../transfer/blobs.js").FileRef} request.file
 * @param {boolean} request.add whether the files that an input already holds stay
 */
export function giveFile({ bound, file, add }) {
  const element = approvedElement(bound);
  observeInput(element);
  return uploadFile(element, file, add);
}
