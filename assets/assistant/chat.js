// One chat: what it has shown, what a model has been told, and the tab that it is about. The app keeps it.
/** @import { Control } from "./commands/controls.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Message } from "./model/answers.js" */
import { request, requestJSON } from "./app.js";
import { append } from "./entries.js";

/** A shorter secret is too likely to be a part of other words. */
const SHORTEST_SECRET = 3;
/** The fields that may quote what the user typed. */
const TEXT_FIELDS = ["text", "title", "label", "detail", "input", "content", "arguments", "reasoning", "reasoning_content"];

/**
 * @typedef {object} Place Where the chat works. It outlasts a task, but not the page.
 * @property {number} [tabId]
 * @property {{ control: Control, clicked: boolean }} [field] the field that the last command clicked or filled
 */

export class Chat {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Message[]} */
  messages = [];
  /** @type {Place} */
  place = {};
  /** @type {Set<string>} */
  #secrets = new Set();
  #saving = Promise.resolve();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    /** The address of its routes. */
    this.path = `/assistant/chats/${id}`;
  }

  async load() {
    const state = await requestJSON(`GET ${this.path}`);
    this.entries = state?.entries ?? [];
    this.messages = state?.messages ?? [];
  }

  /** Saves the chat, after any save that is under way. */
  save() {
    const saved = this.#saving.then(() => this.#write());
    this.#saving = saved.catch(() => {});
    return saved;
  }

  /** Saves the chat during a turn, so that a reload loses little. The save at its end reports any failure. */
  saveMeanwhile() {
    this.save().catch(() => {});
  }

  async #write() {
    const title = this.entries.flatMap((entry) => (entry.type === "mine" ? entry.text : []))[0] ?? "";
    // An offer to type a secret cannot be kept without it. Screenshots and Python's files are large.
    const holdsSecret = (/** @type {Entry} */ entry) => this.withoutSecrets(JSON.stringify(entry)) !== JSON.stringify(entry);
    const entries = this.entries.filter((entry) => entry.type !== "choices" || !holdsSecret(entry));
    const withoutFiles = (/** @type {string} */ key, /** @type {unknown} */ value) => (key === "pictures" || key === "files" ? [] : value);
    const chat = this.#concealed({ title, state: { entries, messages: this.messages } });
    await request(`PUT ${this.path}`, { body: new Blob([JSON.stringify(chat, withoutFiles)]) });
  }

  /** @param {Entry} entry */
  add(entry) {
    append(this.entries, entry);
  }

  /** @param {number | undefined} tabId */
  moveTo(tabId) {
    if (tabId !== this.place.tabId) {
      this.place = { tabId };
    }
  }

  /**
   * Keeps a password out of all that is shown or saved from now on.
   * @param {string} secret
   */
  conceal(secret) {
    if (secret.length >= SHORTEST_SECRET) {
      this.#secrets.add(secret).add(JSON.stringify(secret).slice(1, -1));
    }
  }

  get secretCount() {
    return this.#secrets.size;
  }

  /**
   * Returns the entries with no secret in sight.
   * @returns {Entry[]}
   */
  shownEntries() {
    return this.#concealed(this.entries);
  }

  /** @param {string} text */
  withoutSecrets(text) {
    return [...this.#secrets].reduce((rest, secret) => rest.replaceAll(secret, "•••"), text);
  }

  /**
   * @param {any} value
   * @param {string} [key]
   * @returns {any}
   */
  #concealed(value, key = "") {
    if (typeof value === "string") {
      return TEXT_FIELDS.includes(key) ? this.withoutSecrets(value) : value;
    }
    if (Array.isArray(value)) {
      return value.map((item) => this.#concealed(item));
    }
    if (value?.constructor === Object && key !== "intent") { // an intent is never shown, and must stay whole
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.#concealed(item, name)]));
    }
    return value;
  }
}
