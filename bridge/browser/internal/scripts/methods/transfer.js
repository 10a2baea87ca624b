// The methods that move bytes between Go, the page and the page's server.

export { addPiece, dropBlob, readPiece } from "../transfer/blobs.js";
export { abortSend, send } from "../transfer/request.js";
