// One attachment to a tab, as the app sees it. The browser detaches the debugger whenever a frame of another extension
// starts to load, even one of its own PDF viewer. The attachment then resumes, and the app's commands wait for that.

import { liftBarrier, raiseBarrier } from "./barrier.js";
import { setMenusAside } from "./menus.js";
import { Sessions } from "./sessions.js";

// The browser's words for a command that it did not take, and for one whose answer is lost.
const FOREIGN_FRAME = /Cannot access a chrome-extension:/;
const NOT_ATTACHED = /Debugger is not attached/;
const UNANSWERED = /Detached while handling/;

/** These act as soon as the browser takes them, so they are not sent twice. */
const ACTS_AT_ONCE = /^(Input\.(dispatch|insert|ime)|Page\.(navigate|reload|handle)|Fetch\.(continue|fail|fulfill))/;
/** These may bring a new menu or a new PDF. */
const PROVOKES = /^(Input\.|Page\.(navigate|reload))/;
/** Only the app knows whether one of these may run twice. */
const RUNS_SCRIPT = /^Runtime\.(evaluate|callFunctionOn)$/;

/** The pauses before each attempt to attach. Some frames are known to be foreign only once they have loaded. */
const PAUSES_MS = [0, 0, 20, 50, 100, 200, 400];
/** A menu that keeps coming back by itself wins after so many times. */
const MAX_BREAKS_UNPROVOKED = 20;
/** The time that a menu of the user's gets to load. An attachment that came before it would be in its way. */
const SETTLE_MS = 300;
const RESUME_TIMEOUT_MS = 3000;
/** How long the barrier stays if the attachment cannot resume. The app would hold a page's writes for as long. */
const BARRIER_MS = 5000;

/** @param {unknown} error */
function isBreak(error) {
  return [FOREIGN_FRAME, NOT_ATTACHED, UNANSWERED].some((words) => words.test(String(error)));
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Attachment {
  /** Set by the app while an agent acts in the tab, and for a few seconds after. */
  guarded = false;
  #ended = false;
  #resuming = false;
  /** How often the browser has detached. */
  #breaks = 0;
  #breaksAtLastAction = 0;
  /** Set if the tab has closed, or has gone to a page that no extension may control. */
  #isOutOfReach = false;
  #sent = 0;
  /** @type {{place: number, go: (value?: unknown) => void}[]} */
  #waiting = [];
  #emit;
  #onLost;

  /**
   * @param {number} tabId
   * @param {string} id
   * @param {(event: import("./link.js").Message) => void} emit
   * @param {() => void} onLost called if it cannot resume
   */
  constructor(tabId, id, emit, onLost) {
    this.tabId = tabId;
    this.id = id;
    this.sessions = new Sessions(tabId, id, emit);
    this.#emit = emit;
    this.#onLost = onLost;
  }

  /**
   * @param {string} sessionId
   * @param {string} method
   * @param {Record<string, unknown>} params
   * @returns {Promise<unknown>}
   */
  async send(sessionId, method, params) {
    const place = this.#sent++;
    if (PROVOKES.test(method)) this.#breaksAtLastAction = this.#breaks;
    if (this.#resuming) await this.#turn(place);
    for (;;) {
      const session = this.sessions.get(sessionId);
      if (!session) throw new Error("Debugger is not attached");
      const breaks = this.#breaks;
      try {
        const result = await chrome.debugger.sendCommand(session.debuggee, method, params);
        session.setup.note(method, params);
        return result;
      } catch (error) {
        const text = String(error);
        if (this.#ended || !isBreak(error)) throw error;
        // In the other cases the browser is about to say why it detached, and that may be the user's Cancel.
        if (FOREIGN_FRAME.test(text) && breaks === this.#breaks) this.resume();
        if (this.#resuming || breaks === this.#breaks) await this.#turn(place);
        if (this.#ended || !UNANSWERED.test(text)) continue;
        if (ACTS_AT_ONCE.test(method)) return {};
        if (RUNS_SCRIPT.test(method)) throw new Error("The answer was lost while resuming", { cause: error });
      }
    }
  }

  /** Attaches again. Other extensions' menus make way only while the tab is guarded, since the user may need them. */
  async resume() {
    this.#breaks++;
    if (this.#resuming) return;
    this.#resuming = true;
    this.sessions.cutOff();
    const guarded = this.guarded;
    if (guarded) raiseBarrier(this.tabId);
    const resumed = await Promise.race([this.#attachAgain(guarded), pause(RESUME_TIMEOUT_MS)]);
    const displaced = !resumed && !this.#isOutOfReach;
    if (guarded && displaced) setTimeout(() => liftBarrier(this.tabId), BARRIER_MS);
    else if (guarded) await liftBarrier(this.tabId);
    if (this.#ended) return;
    if (!resumed) {
      if (displaced) this.#emit({ sessionId: this.id, method: "Relay.displaced", params: {} });
      this.#onLost();
      return;
    }
    this.#resuming = false;
    this.#emit({ sessionId: this.id, method: "Relay.resumed", params: {} });
    this.#letWaitingGo();
  }

  /** Tells the app that the sessions are over, and fails the commands that wait. */
  end() {
    this.#ended = true;
    this.sessions.endAll();
    this.#letWaitingGo();
  }

  /**
   * @param {boolean} guarded
   * @returns {Promise<boolean>} whether that worked
   */
  async #attachAgain(guarded) {
    if (this.#breaks - this.#breaksAtLastAction > MAX_BREAKS_UNPROVOKED) return false;
    if (!guarded) await pause(SETTLE_MS);
    for (const ms of PAUSES_MS) {
      if (ms) await pause(ms);
      if (this.#ended) break;
      try {
        // Where there is no page to enter, attaching says why.
        if (guarded) await setMenusAside(this.tabId, false).catch(() => {});
        if (!this.#ended) await this.#attachAndRestore();
        return true;
      } catch (error) {
        this.#isOutOfReach = !isBreak(error);
        if (this.#isOutOfReach || (!guarded && FOREIGN_FRAME.test(String(error)))) break;
      }
    }
    return false;
  }

  async #attachAndRestore() {
    const tab = { tabId: this.tabId };
    // The debugger is still attached if the browser has only refused a command.
    await chrome.debugger.detach(tab).catch(() => {});
    if (this.#ended) return;
    await chrome.debugger.attach(tab, "1.3");
    if (this.#ended) {
      await chrome.debugger.detach(tab);
      return;
    }
    // A page that only seems to have the focus loses it at each break, and gets a new menu when the focus is restored.
    // Any input gives it the real focus, which ends that circle.
    if (this.#breaks - this.#breaksAtLastAction > 1) {
      await chrome.debugger.sendCommand(tab, "Input.dispatchKeyEvent", { type: "char", text: "" });
    }
    await this.sessions.restore();
  }

  /**
   * Waits until the attachment has resumed or ended.
   * @param {number} place the command's place in the order in which the app sent them
   */
  #turn(place) {
    return new Promise((go) => this.#waiting.push({ place, go }));
  }

  #letWaitingGo() {
    for (const { go } of this.#waiting.splice(0).toSorted((a, b) => a.place - b.place)) go();
  }
}
