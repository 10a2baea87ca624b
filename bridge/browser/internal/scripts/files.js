// Bytes between Go and the page, in pieces. This needs no access to file URLs.

import { label } from "./describe.js";
import { mustBeEnabled } from "./fields.js";
import { Failure } from "./nodes.js";

/** @type {Map<string, Blob>} */
const blobs = new Map();

/**
 * @typedef {object} FileRef
 * @property {string} blob the key that its pieces were added under
 * @property {string} name
 * @property {string} type
 */

/** @param {{blob: string, data: string}} piece */
export function addPiece({ blob, data }) {
  blobs.set(blob, new Blob([blobs.get(blob) ?? "", Uint8Array.fromBase64(data)]));
}

/**
 * @param {{blob: string, from: number, size: number}} range
 * @returns {Promise<string>} base64
 */
export async function readPiece({ blob, from, size }) {
  const piece = blobs.get(blob)?.slice(from, from + size) ?? new Blob();
  return new Uint8Array(await piece.arrayBuffer()).toBase64();
}

/** @param {{blob: string}} which */
export function dropBlob({ blob }) {
  blobs.delete(blob);
}

/** @param {FileRef} file */
function takeFile({ blob, name, type }) {
  const file = new File([blobs.get(blob) ?? ""], name, { type });
  blobs.delete(blob);
  return file;
}

/**
 * Puts a file into a file input, or drops it on any other element.
 * @param {Element} element
 * @param {FileRef} file
 * @param {boolean} add whether the files that the input holds stay
 */
export function giveFile(element, file, add) {
  const transfer = new DataTransfer();
  const input = element instanceof HTMLInputElement && element.files ? element : null;
  if (add && input?.multiple) for (const old of input.files ?? []) transfer.items.add(old);
  transfer.items.add(takeFile(file));
  mustBeEnabled(element);
  const names = [...transfer.files].map(({ name }) => name);
  if (input) {
    input.files = transfer.files;
    input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    input.dispatchEvent(new Event("change", { bubbles: true }));
    return names;
  }
  const ignored = ["dragenter", "dragover", "drop"].map((type) =>
    element.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer: transfer })),
  );
  if (!ignored[2]) return names;
  throw new Failure("bad_argument", `${label(element)} is no file input and takes no drop. Name the input[type=file]; it may be hidden.`);
}

/**
 * @typedef {object} Send
 * @property {string} url
 * @property {string} method
 * @property {Record<string, string>} [headers]
 * @property {string} [body]
 * @property {{field: string, value?: string, file?: FileRef}[]} [form]
 * @property {number} timeout
 * @property {string} blob where the body of the response is kept
 */

/** @type {Map<string, AbortController>} */
const sending = new Map();

/** @param {{blob: string}} which */
export function abortSend({ blob }) {
  sending.get(blob)?.abort();
}

/**
 * Sends a request to this document's origin. The mode keeps a redirect from taking it to any other.
 * @param {Send} request
 */
export async function send({ url, method, headers, body, form, timeout, blob }) {
  const data = form && new FormData();
  for (const { field, value, file } of form ?? []) data?.append(field, file ? takeFile(file) : (value ?? ""));
  const controller = new AbortController();
  sending.set(blob, controller);
  const signal = AbortSignal.any([controller.signal, AbortSignal.timeout(timeout)]);
  try {
    const response = await fetch(url, { method, headers, body: data ?? body, mode: "same-origin", signal });
    const content = await response.blob();
    blobs.set(blob, content);
    const { status, statusText } = response;
    return { status, statusText, url: response.url, headers: Object.fromEntries(response.headers), size: content.size };
  } catch (error) {
    if (signal.aborted) throw new Failure("timeout", "the request was sent but not answered in time. Check its effect before you repeat it.");
    const cause = error instanceof Error ? error.message : "";
    throw new Failure("request_failed", `the request failed (${cause}). The server may be down, or have redirected to another site, which is not followed.`);
  } finally {
    sending.delete(blob);
  }
}
