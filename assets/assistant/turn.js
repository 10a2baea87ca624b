/** @import { Chat } from "./chat.js" */
/** @import { ChatDocument } from "./documents.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Client } from "./mcp.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { Report } from "./worker.js" */
import { Failure } from "./failures.js";
import { say } from "./language.js";

/** A dialog stays for two minutes, and a call waits for it for 45 s. */
const MOST_WAITS = 4;
const READING_TOOLS = ["chrome_read_page", "chrome_get_web_content", "chrome_screenshot", "chrome_read_table"];

/**
 * @typedef {object} Outcome
 * @property {boolean} failed
 * @property {string} code empty unless it failed
 * @property {string} text
 * @property {any} fields
 *
 * @typedef {object} Context
 * @property {Client} client
 * @property {Chat} chat
 * @property {Secrets} secrets
 * @property {AbortSignal} signal
 * @property {(report: Report) => void} report
 * @property {boolean} hasPython whether its runtime is installed
 * @property {boolean} isInPanel
 */

/** The work on one message of the user's. */
export class Turn {
  /** @type {ChatDocument[]} */
  documents = [];
  /** Is set once a call has done more than read. */
  hasActed = false;
  #secrets;
  #report;

  /** @param {Context} context */
  constructor({ client, chat, secrets, signal, report, hasPython, isInPanel }) {
    this.client = client;
    this.chat = chat;
    this.signal = signal;
    this.hasPython = hasPython;
    this.isInPanel = isInPanel;
    this.#secrets = secrets;
    this.#report = report;
  }

  /** The argument that sends a call to the chat's tab. */
  get tab() {
    return { tabId: this.chat.place.tabId };
  }

  /** @param {Entry} entry */
  show(entry) {
    this.chat.add(entry);
    this.#report({ type: "entry", entry });
  }

  /** @param {string} text */
  say(text) {
    this.show({ type: "say", text });
  }

  /**
   * Says what the work is waiting for, until the next entry.
   * @param {string} text
   */
  showStatus(text) {
    this.#report({ type: "status", text });
  }

  /**
   * Calls a tool in the user's sight, and waits for as long as its dialog or its flow does.
   * @param {string} name
   * @param {Record<string, unknown>} input
   * @returns {Promise<Outcome>}
   */
  async call(name, input) {
    this.signal.throwIfAborted();
    this.show({ type: "call", name, input: this.#secrets.shown(input, this.chat) });
    const { pictures, ...outcome } = await this.#send(name, input);
    this.show({ type: "result", text: this.chat.withoutSecrets(outcome.text), failed: outcome.failed, pictures });
    this.#follow(outcome);
    if (!outcome.failed && !READING_TOOLS.includes(name)) {
      this.hasActed = true;
      this.chat.saveMeanwhile();
    }
    return outcome;
  }

  /**
   * Makes a call that must succeed, and returns its fields.
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  async need(name, input) {
    const outcome = await this.call(name, input);
    if (outcome.failed) {
      throw new Failure(outcome, "tabId" in input && ["blocked_url", "no_such_tab"].includes(outcome.code));
    }
    return outcome.fields;
  }

  /**
   * Is {@link need} for every part of a long result.
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  async needAll(name, input) {
    return this.withLaterParts(name, await this.need(name, input));
  }

  /**
   * Fetches the rest of a long result, and returns all its parts.
   * @param {string} name
   * @param {any} first
   * @returns {Promise<any[]>}
   */
  async withLaterParts(name, first) {
    const parts = [first];
    while (parts.at(-1).nextCursor) {
      parts.push(await this.lookUp(name, { cursor: parts.at(-1).nextCursor }));
    }
    return parts;
  }

  /**
   * Is {@link need} with no card, for a call that does nothing in the browser.
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  async lookUp(name, input) {
    const outcome = await this.#send(name, input);
    if (outcome.failed) {
      throw new Failure(outcome);
    }
    this.#secrets.learnFrom(outcome.fields.pageContent ?? "");
    return outcome.fields;
  }

  /**
   * @param {string} name
   * @param {object} input
   */
  async #send(name, input) {
    const waiting = () => this.showStatus(say("Waiting for you or the page"));
    for (let waits = 1; ; waits++) {
      const result = await this.client.call(name, input, this.signal, waiting).catch(async (error) => {
        if (this.signal.aborted) {
          await this.client.stop();
        }
        throw error;
      });
      const { failed, pictures, texts } = result;
      const code = failed ? texts[0].split(":", 1)[0] : "";
      if (!result.stillRunning && (code !== "approval_pending" || waits === MOST_WAITS)) {
        return { failed, code, pictures, text: texts[0], fields: JSON.parse(texts[failed ? 1 : 0] ?? "{}") };
      }
    }
  }

  /**
   * Keeps the chat with the tab that a call has worked in, or that its click has opened.
   * @param {Outcome} outcome
   */
  #follow({ code, fields }) {
    this.#secrets.learnFrom(fields.pageContent ?? fields.changes ?? "");
    const tabId = fields.openedTabs?.at(-1).tabId ?? fields.tabId ?? this.chat.place.tabId;
    this.chat.moveTo(code === "no_such_tab" ? undefined : tabId);
  }
}
