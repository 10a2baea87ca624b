// The native-messaging port to the relay, and through it to the app.

import { backoff, SLOW_MINUTES } from "./backoff.js";
import { profile } from "./profile.js";
import { isReplaced } from "./upgrade.js";

const HOST = "app.tabwarden.relay";
const PROTOCOL = 1;

/**
 * A command, a reply or an event, shaped as in the DevTools protocol, or a chunk of one.
 * @typedef {object} Message
 * @property {number} [id]
 * @property {string} [sessionId]
 * @property {string} [method]
 * @property {any} [params]
 * @property {unknown} [result]
 * @property {{code: number, message: string}} [error]
 * @property {string} [chunk]
 * @property {boolean} [last]
 */

/** @typedef {{client: string, site: string, paused: boolean, handedOver: boolean}} Task */

/**
 * @typedef {object} State
 * @property {"connecting" | "no-relay" | "no-app" | "mismatch" | "no-port" | "off" | "on"} name
 * @property {boolean} [recording] whether the app is recording a flow
 * @property {boolean} [paused] whether every agent is paused
 * @property {Task[]} [tasks]
 * @property {string} [cause] the browser's words for why there is no relay
 */

export class Link {
  /** @type {chrome.runtime.Port | undefined} */
  #port;
  /** @type {State} */
  #state = { name: "connecting" };
  /** @type {Set<(state: State) => void>} */
  #watchers = new Set();
  /** @type {string[]} */
  #chunks = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;
  /** Counts the apps that have gone, so that one never gets a reply meant for another. */
  #epoch = 0;
  #obey;
  #onLost;
  /** Is told of the page that the app wants the side panels to show. */
  onSidePanelPage = (/** @type {object} */ _page) => {};

  /**
   * @param {(command: Message) => Promise<unknown>} obey
   * @param {() => void} onLost called whenever the app is out of reach
   */
  constructor(obey, onLost) {
    this.#obey = obey;
    this.#onLost = onLost;
  }

  /** Starts the relay, unless it runs. */
  connect() {
    if (this.#port) return;
    clearTimeout(this.#retry);
    // The alarm outlives this worker, so it also brings back one that the browser stopped.
    chrome.alarms.create("reconnect", { periodInMinutes: SLOW_MINUTES });
    this.#port = chrome.runtime.connectNative(HOST);
    this.#port.onMessage.addListener((message) => this.#receive(message));
    this.#port.onDisconnect.addListener(() => {
      this.#port = undefined;
      this.#lose({ name: "no-relay", cause: chrome.runtime.lastError?.message });
      const pause = backoff(this.#failures++, Math.random());
      if (pause !== null) this.#retry = setTimeout(() => this.connect(), pause);
    });
  }

  /**
   * Sends to the app, if it has accepted us.
   * @param {Message} message
   */
  send(message) {
    if (this.#accepted()) this.#port?.postMessage(message);
  }

  /** Tells the app who we are. */
  async greet() {
    const { version } = chrome.runtime.getManifest();
    const params = { protocol: PROTOCOL, version, keepsScript: true, ...(await profile()) };
    this.#port?.postMessage({ method: "Relay.hello", params });
  }

  /**
   * Reports the state now and at each change.
   * @param {(state: State) => void} watcher
   * @returns {() => void} stops the reports
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.#state);
    return () => this.#watchers.delete(watcher);
  }

  #accepted() {
    return ["on", "off", "no-port"].includes(this.#state.name);
  }

  /** @param {State} state */
  #enter(state) {
    this.#state = state;
    chrome.action.setBadgeText({ text: state.recording ? "REC" : ["on", "off", "connecting"].includes(state.name) ? "" : "!" });
    for (const watcher of this.#watchers) watcher(state);
  }

  /** @param {State} state */
  #lose(state) {
    this.#epoch++;
    this.#chunks = [];
    this.#enter(state);
    this.#onLost();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.chunk !== undefined) {
      this.#chunks.push(message.chunk);
      if (message.last) this.#receive(JSON.parse(this.#chunks.splice(0).join("")));
    } else if (message.method === "Relay.app") {
      this.#failures = 0;
      if (message.params.running) isReplaced().then((replaced) => (replaced ? chrome.runtime.reload() : this.greet()));
      else this.#lose({ name: "no-app" });
    } else if (message.method === "Relay.state") {
      const { protocol, access, listening, recording, paused, tasks } = message.params;
      if (protocol === PROTOCOL) this.#enter({ name: !listening ? "no-port" : access ? "on" : "off", recording, paused, tasks });
      else this.#lose({ name: "mismatch" });
    } else if (message.method === "Relay.sidePanelPage") {
      this.onSidePanelPage(message.params);
    } else if (this.#accepted()) {
      this.#answer(message);
    }
  }

  /** @param {Message} command */
  async #answer(command) {
    const { id, sessionId } = command;
    const epoch = this.#epoch;
    /** @param {Message} body */
    const reply = (body) => {
      if (id && epoch === this.#epoch) this.send({ id, sessionId, ...body });
    };
    try {
      reply({ result: (await this.#obey(command)) ?? {} });
    } catch (error) {
      reply({ error: { code: -32000, message: error instanceof Error ? error.message : String(error) } });
    }
  }
}
