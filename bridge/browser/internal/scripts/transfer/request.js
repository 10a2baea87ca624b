// HTTP requests that are sent from the page, and so carry its cookies.

import { Failure } from "../dom/failure.js";
import { storeBlob, takeFile } from "./blobs.js";

/** @typedef {{field: string, value?: string, file?: import("./blobs.js").FileRef}} FormField */

/**
 * The requests that are under way, by the key of their response's blob.
 * @type {Map<string, AbortController>}
 */
const pending = new Map();

/** @param {FormField[]} fields */
function formDataOf(fields) {
  const data = new FormData();
  for (const { field, value, file } of fields) {
    data.append(field, file ? takeFile(file) : (value ?? ""));
  }
  return data;
}

/**
 * @param {number} size
 * @param {number} maxSize
 */
function requireSize(size, maxSize) {
  if (size > maxSize) {
    throw new Failure("too_large", `the response has more than ${maxSize} bytes. Ask for a smaller one.`);
  }
}

/**
 * Sends a request to this document's origin.
 * @param {object} request
 * @param {string} request.url
 * @param {string} request.method
 * @param {Record<string, string>} [request.headers]
 * @param {string} [request.body]
 * @param {FormField[]} [request.form] a multipart body, which is sent instead
 * @param {RequestCache} [request.cache]
 * @param {number} [request.maxSize] the most bytes that the response may have
 * @param {number} request.timeout in milliseconds
 * @param {string} request.blob the key under which the body of the response is kept
 */
export async function send({ url, method, headers, body, form, cache, maxSize = Infinity, timeout, blob }) {
  const payload = form ? formDataOf(form) : body;
  const controller = new AbortController();
  pending.set(blob, controller);
  const signal = AbortSignal.any([controller.signal, AbortSignal.timeout(timeout)]);
  try {
    // The mode keeps a redirect from taking the request to another origin.
    const response = await fetch(url, { method, headers, body: payload, mode: "same-origin", cache, signal });
    requireSize(Number(response.headers.get("Content-Length")), maxSize);
    const content = await response.blob();
    requireSize(content.size, maxSize);
    storeBlob(blob, content);
    return {
      status: response.status,
      statusText: response.statusText,
      url: response.url,
      headers: Object.fromEntries(response.headers),
      size: content.size,
    };
  } catch (error) {
    if (error instanceof Failure) {
      controller.abort();
      throw error;
    }
    if (signal.aborted) {
      const advice = "Check its effect before you repeat it.";
      throw new Failure("timeout", `the request was sent but not answered in time. ${advice}`);
    }
    const cause = error instanceof Error ? error.message : "";
    const advice = "The server may be down, or have redirected to another site, which is not followed.";
    throw new Failure("request_failed", `the request failed (${cause}). ${advice}`);
  } finally {
    pending.delete(blob);
  }
}

/** @param {{blob: string}} request */
export function abortSend({ blob }) {
  pending.get(blob)?.abort();
}
