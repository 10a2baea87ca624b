// chrome.debugger, presented as the flat sessions of the DevTools protocol.

import { Attachment } from "./attachment.js";
import { pageOf, PausedRequests, summaryOf } from "./paused.js";
import { detachPastMenus, isRefusedByWarning, loadFromBlank } from "./refusals.js";

export class Debuggers {
  /** @type {Map<number, Attachment>} */
  #tabs = new Map();
  #paused = new PausedRequests();
  #attached = 0;
  #epoch = 0;
  #emit;

  /** @param {(event: import("./link.js").Message) => void} emit */
  constructor(emit) {
    this.#emit = emit;
    chrome.debugger.onEvent.addListener((source, method, params) => this.#forward(source, method, params));
    chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
      const cancelled = reason === "canceled_by_user";
      if (cancelled) emit({ method: "Relay.stop", params: {} });
      if (tabId === undefined) return;
      this.#paused.forget(tabId);
      if (cancelled) this.#forget(tabId);
      else this.#tabs.get(tabId)?.resume();
    });
  }

  /**
   * @param {number} tabId
   * @returns {Promise<{sessionId: string}>}
   */
  async attach(tabId) {
    const epoch = this.#epoch;
    // An attachment can be left over from a worker that was stopped, or from a call that gave up.
    await this.#release(tabId);
    await chrome.debugger.attach({ tabId }, "1.3");
    if (epoch !== this.#epoch) {
      await this.#release(tabId);
      throw new Error("stopped while attaching");
    }
    const sessionId = `tab-${tabId}-${++this.#attached}`;
    this.#tabs.set(tabId, new Attachment(tabId, sessionId, this.#emit, () => this.#release(tabId)));
    return { sessionId };
  }

  /**
   * @param {string} sessionId
   * @param {boolean} [byApp] the app never detaches while it asks about a page, so one that is paused may go on
   */
  async detach(sessionId, byApp = true) {
    const attachment = this.#attachmentOf(sessionId);
    if (attachment) await this.#release(attachment.tabId, byApp);
  }

  /**
   * Detaches, a moment from now, the sessions that there are now. One that a later call opens stays.
   * @param {number} ms
   */
  detachAfter(ms) {
    this.#epoch++;
    for (const { id } of this.#tabs.values()) setTimeout(() => this.detach(id, false), ms);
  }

  detachAll() {
    this.#epoch++;
    for (const tabId of this.#tabs.keys()) this.#release(tabId);
  }

  /** @param {number} tabId */
  isGuarded(tabId) {
    return this.#tabs.get(tabId)?.guarded ?? false;
  }

  /**
   * @param {string} sessionId
   * @param {string} method
   * @param {Record<string, unknown>} params
   * @returns {Promise<unknown> | undefined}
   */
  send(sessionId, method, params) {
    const attachment = this.#attachmentOf(sessionId);
    if (!attachment) throw new Error("Debugger is not attached");
    if (method === "Relay.guard") {
      attachment.guarded = Boolean(params.on);
      return undefined;
    }
    const page = method.startsWith("Fetch.") && this.#paused.remove(String(params.requestId));
    const sent = attachment.send(sessionId, method, params);
    if (!page || method !== "Fetch.continueRequest" || params.url) return sent;
    return sent.catch((error) => {
      if (!isRefusedByWarning(error)) throw error;
      return loadFromBlank(attachment.tabId, page);
    });
  }

  /** @param {string} sessionId */
  #attachmentOf(sessionId) {
    return [...this.#tabs.values()].find(({ sessions }) => sessions.get(sessionId));
  }

  /**
   * @param {number} tabId
   * @param {boolean} [keepPages]
   */
  async #release(tabId, keepPages = false) {
    const wasOurs = this.#tabs.has(tabId);
    this.#forget(tabId);
    await this.#paused.failAll(tabId, keepPages);
    if (wasOurs) await detachPastMenus(tabId);
    else await chrome.debugger.detach({ tabId }).catch(() => {}); // There may be nothing to detach from.
  }

  /**
   * Lets go of a tab from which the browser has refused to detach, now that it has paused a request there.
   * @param {number} tabId
   * @param {import("./paused.js").Pause} paused
   */
  async #releaseLeftOver(tabId, paused) {
    const page = pageOf(paused);
    if (!(await detachPastMenus(tabId)) && page) await loadFromBlank(tabId, page);
  }

  /** @param {number} tabId */
  #forget(tabId) {
    this.#tabs.get(tabId)?.end();
    this.#tabs.delete(tabId);
  }

  /**
   * @param {chrome.debugger.DebuggerSession} source
   * @param {string} method
   * @param {any} params
   */
  #forward({ tabId, sessionId }, method, params) {
    if (tabId === undefined) return;
    const attachment = this.#tabs.get(tabId);
    if (!attachment) {
      if (method === "Fetch.requestPaused") this.#releaseLeftOver(tabId, params);
      return;
    }
    if (method === "Fetch.requestPaused") {
      this.#paused.add({ tabId, sessionId }, params);
      Object.assign(params, summaryOf(params.request));
    }
    attachment.sessions.forward(sessionId, method, params);
  }
}
