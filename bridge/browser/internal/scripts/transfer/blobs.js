// Bytes that Go puts into the page or takes out of it, in pieces of base64. This needs no access to file URLs.

/**
 * A file whose bytes Go has added.
 * @typedef {object} FileRef
 * @property {string} blob the key that its pieces were added under
 * @property {string} name
 * @property {string} type
 */

/**
 * The blobs, by a key that Go chooses.
 * @type {Map<string, Blob>}
 */
const blobs = new Map();

/**
 * @param {string} key
 * @param {Blob} content
 */
export function storeBlob(key, content) {
  blobs.set(key, content);
}

/** @param {{blob: string, data: string}} piece */
export function addPiece({ blob, data }) {
  storeBlob(blob, new Blob([blobs.get(blob) ?? "", Uint8Array.fromBase64(data)]));
}

/**
 * @param {{blob: string, from: number, size: number}} range
 * @returns {Promise<string>} base64, which is empty past the end
 */
export async function readPiece({ blob, from, size }) {
  const piece = blobs.get(blob)?.slice(from, from + size) ?? new Blob();
  return new Uint8Array(await piece.arrayBuffer()).toBase64();
}

/** @param {{blob: string}} request */
export function dropBlob({ blob }) {
  blobs.delete(blob);
}

/**
 * Makes a file of a blob, and forgets the blob.
 * @param {FileRef} ref
 */
export function takeFile({ blob, name, type }) {
  const file = new File([blobs.get(blob) ?? ""], name, { type });
  blobs.delete(blob);
  return file;
}
