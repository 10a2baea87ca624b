// The requests that the browser holds back for the app. The browser sends them on when the debugger detaches,
// so those that could write or leave the site are failed first.

const READING_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

/** How much of a body goes to the app, in characters of Base64. That of an upload is more than a message can carry. */
const MAX_BODY = 256 * 1024;

/**
 * @typedef {object} HeldRequest
 * @property {string} url
 * @property {string} method
 * @property {Record<string, string>} headers
 * @property {boolean} [hasPostData]
 * @property {{bytes?: string}[]} [postDataEntries]
 */

/**
 * Returns what the app needs of a request to judge it, and whether that leaves part of the body out.
 * @param {HeldRequest} request
 */
export function summaryOf({ url, method, headers, hasPostData, postDataEntries = [] }) {
  const entries = [];
  let room = MAX_BODY;
  // A file is an entry of its own. It must leave room for the fields that follow it.
  let entriesLeft = postDataEntries.length;
  let truncated = false;
  for (const { bytes = "" } of postDataEntries) {
    entriesLeft--;
    const share = entriesLeft === 0 ? room : 4 * Math.floor(room / 8); // Base64 comes in groups of four
    const kept = bytes.slice(0, share);
    entries.push({ bytes: kept });
    room -= kept.length;
    truncated ||= kept !== bytes;
  }
  return { request: { url, method, headers, hasPostData, postDataEntries: entries }, truncated };
}

/** @typedef {{requestId: string, frameId: string, resourceType: string, request: HeldRequest}} Pause */
/** @typedef {{url: string, frameId: string}} PausedPage */

/**
 * @param {Pause} paused
 * @returns {PausedPage | undefined}
 */
export function pageOf({ frameId, resourceType, request }) {
  return resourceType === "Document" ? { url: request.url, frameId } : undefined;
}

export class PausedRequests {
  /**
   * Each request that must not go on unanswered, by its id.
   * @type {Map<string, {session: chrome.debugger.DebuggerSession, writes: boolean, page?: PausedPage}>}
   */
  #held = new Map();

  /**
   * @param {chrome.debugger.DebuggerSession} session
   * @param {Pause} paused
   */
  add(session, paused) {
    const { requestId, resourceType, request } = paused;
    const writes = !READING_METHODS.has(request.method);
    if (writes || resourceType === "Document") {
      this.#held.set(requestId, { session, writes, page: pageOf(paused) });
    }
  }

  /**
   * @param {string} requestId one that the app has answered
   * @returns {PausedPage | undefined} the page that it loads, if any
   */
  remove(requestId) {
    const page = this.#held.get(requestId)?.page;
    this.#held.delete(requestId);
    return page;
  }

  /** @param {number} tabId one from which the browser has detached, so that it holds nothing any more */
  forget(tabId) {
    for (const [requestId, { session }] of this.#held) {
      if (session.tabId === tabId) this.#held.delete(requestId);
    }
  }

  /**
   * Fails all that a tab still holds.
   * @param {number} tabId
   * @param {boolean} keepPages lets a page that is only being loaded go on
   */
  async failAll(tabId, keepPages) {
    const failing = [];
    for (const [requestId, { session, writes }] of this.#held) {
      if (session.tabId !== tabId) continue;
      this.#held.delete(requestId);
      if (writes || !keepPages) {
        failing.push(chrome.debugger.sendCommand(session, "Fetch.failRequest", { requestId, errorReason: "Aborted" }));
      }
    }
    await Promise.allSettled(failing);
  }
}
