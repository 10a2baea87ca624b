// The sessions of one tab. Each keeps the id by which the app knows it, even if the browser's own session is replaced.

import { Setup } from "./setup.js";

/**
 * @typedef {object} Session
 * @property {chrome.debugger.DebuggerSession} debuggee
 * @property {Setup} setup
 * @property {string} [targetId] that of a frame
 * @property {boolean} [cutOff] set for a frame until the browser has attached to it again
 */

/** How long the end of a frame's session is kept back, since it may be the first sign that the whole tab is detached. */
const LEAVING_MS = 100;

/** Frequent events that the app has no use for. Passing them on would double the messages of a page's load. */
const UNUSED_EVENTS = new Set([
  "Network.dataReceived",
  "Network.policyUpdated",
  "Network.requestServedFromCache",
  "Network.requestWillBeSentExtraInfo",
  "Network.resourceChangedPriority",
  "Network.responseReceivedExtraInfo",
  "Page.frameClearedScheduledNavigation",
  "Page.frameResized",
  "Page.frameStartedLoading",
]);

export class Sessions {
  /**
   * By the app's id. A frame comes after the one that it is in.
   * @type {Map<string, Session>}
   */
  #byId = new Map();
  /**
   * The frames from which the browser has just detached.
   * @type {string[]}
   */
  #leaving = [];
  #tabId;
  #emit;

  /**
   * @param {number} tabId
   * @param {string} id that of the tab's own session
   * @param {(event: import("./link.js").Message) => void} emit
   */
  constructor(tabId, id, emit) {
    this.#tabId = tabId;
    this.#emit = emit;
    this.#byId.set(id, { debuggee: { tabId }, setup: new Setup() });
  }

  /** @param {string} id */
  get(id) {
    return this.#byId.get(id);
  }

  /**
   * Passes an event on under the app's ids.
   * @param {string | undefined} from the browser's id of a frame's session
   * @param {string} method
   * @param {any} params
   */
  forward(from, method, params) {
    const sessionId = this.#idOf(from);
    if (!sessionId) return;
    if (method === "Target.detachedFromTarget") {
      this.#leaving.push(this.#idOf(params.sessionId) ?? "");
      setTimeout(() => this.#endLeaving(), LEAVING_MS);
      return;
    }
    this.#endLeaving();
    if (UNUSED_EVENTS.has(method)) return;
    if (method === "Target.attachedToTarget" && !this.#adopt(params.sessionId, params.targetInfo.targetId)) return;
    this.#emit({ sessionId, method, params });
  }

  /** Notes that the browser has detached from the tab, and so from its frames. */
  cutOff() {
    this.#leaving = [];
    for (const session of this.#byId.values()) session.cutOff = Boolean(session.targetId);
  }

  /** Makes the sessions of a new attachment like those of the old one. */
  async restore() {
    this.cutOff();
    // Restoring a session attaches to the frames in it, whose turn comes later.
    for (const [id, { debuggee, setup, cutOff, targetId }] of this.#byId) {
      if (cutOff) {
        this.#end(id);
        continue;
      }
      const sent = setup.commands().map(({ method, params }) => chrome.debugger.sendCommand(debuggee, method, params));
      await (targetId ? Promise.allSettled(sent) : Promise.all(sent)); // A frame may go at any time.
    }
  }

  endAll() {
    for (const id of this.#byId.keys()) this.#end(id);
  }

  #endLeaving() {
    for (const id of this.#leaving.splice(0)) this.#end(id);
  }

  /** @param {string} id */
  #end(id) {
    if (this.#byId.delete(id)) this.#emit({ method: "Target.detachedFromTarget", params: { sessionId: id } });
  }

  /** @param {string | undefined} browsersId */
  #idOf(browsersId) {
    return [...this.#byId].find(([, { debuggee }]) => debuggee.sessionId === browsersId)?.[0];
  }

  /**
   * @param {string} sessionId
   * @param {string} targetId
   * @returns {boolean} whether the frame is new to the app
   */
  #adopt(sessionId, targetId) {
    const debuggee = { tabId: this.#tabId, sessionId };
    const known = [...this.#byId.values()].find((session) => session.cutOff && session.targetId === targetId);
    if (known) Object.assign(known, { debuggee, cutOff: false });
    else this.#byId.set(sessionId, { debuggee, targetId, setup: new Setup() });
    return !known;
  }
}
