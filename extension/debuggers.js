// chrome.debugger, presented as the flat sessions of the DevTools protocol.

import { PausedRequests, summaryOf } from "./paused.js";

export class Debuggers {
  /**
   * By session id. A tab's id is ours; a frame's is the browser's.
   * @type {Map<string, {tabId: number, sessionId?: string}>}
   */
  #sessions = new Map();
  /** @type {Map<number, string>} */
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
      if (reason === "canceled_by_user") emit({ method: "Relay.stop", params: {} });
      if (tabId === undefined) return;
      this.#forget(tabId);
      this.#paused.failAll(tabId, false); // too late to stop them, but they are forgotten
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
    this.#sessions.set(sessionId, { tabId });
    this.#tabs.set(tabId, sessionId);
    return { sessionId };
  }

  /**
   * @param {string} sessionId
   * @param {boolean} [byApp] the app never detaches while it asks about a page, so one that is paused may go on
   */
  async detach(sessionId, byApp = true) {
    const session = this.#sessions.get(sessionId);
    if (session) await this.#release(session.tabId, byApp);
  }

  /**
   * Detaches, a moment from now, the sessions that there are now. One that a later call opens stays.
   * @param {number} ms
   */
  detachAfter(ms) {
    this.#epoch++;
    for (const sessionId of this.#tabs.values()) setTimeout(() => this.detach(sessionId, false), ms);
  }

  detachAll() {
    this.#epoch++;
    for (const tabId of this.#tabs.keys()) this.#release(tabId);
  }

  /**
   * @param {string} sessionId
   * @param {string} method
   * @param {Record<string, unknown>} params
   * @returns {Promise<unknown>}
   */
  send(sessionId, method, params) {
    const session = this.#sessions.get(sessionId);
    if (!session) throw new Error("Debugger is not attached");
    if (method.startsWith("Fetch.")) this.#paused.remove(String(params.requestId));
    return chrome.debugger.sendCommand(session, method, params);
  }

  /**
   * @param {number} tabId
   * @param {boolean} [keepPages]
   */
  async #release(tabId, keepPages = false) {
    this.#forget(tabId);
    await this.#paused.failAll(tabId, keepPages);
    // It fails only where there is nothing to detach from.
    await chrome.debugger.detach({ tabId }).catch(() => {});
  }

  /** @param {number} tabId */
  #forget(tabId) {
    this.#tabs.delete(tabId);
    for (const [sessionId, session] of this.#sessions) {
      if (session.tabId !== tabId) continue;
      this.#sessions.delete(sessionId);
      this.#emit({ method: "Target.detachedFromTarget", params: { sessionId } });
    }
  }

  /**
   * @param {chrome.debugger.DebuggerSession} source
   * @param {string} method
   * @param {any} params
   */
  #forward({ tabId, sessionId }, method, params) {
    if (tabId === undefined || !this.#tabs.has(tabId)) return;
    if (method === "Target.attachedToTarget") this.#sessions.set(params.sessionId, { tabId, sessionId: params.sessionId });
    if (method === "Target.detachedFromTarget") this.#sessions.delete(params.sessionId);
    if (method === "Fetch.requestPaused") {
      this.#paused.add({ tabId, sessionId }, params);
      Object.assign(params, summaryOf(params.request));
    }
    this.#emit({ sessionId: sessionId ?? this.#tabs.get(tabId), method, params });
  }
}
