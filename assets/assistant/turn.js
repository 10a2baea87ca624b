/** @import { Client, Result } from "./mcp.js" */
/** @import { Choice, Entry } from "./transcript.js" */

/** A dialog stays for two minutes, and a call waits for it for 45 s. */
const MOST_WAITS = 4;

/**
 * @typedef {Result & { code: string, fields: any }} Outcome The code is empty unless it failed.
 * @typedef {{ tabId: number, url: string, title: string, matchedSnippets?: string[] }} Tab
 */

/** The work on one message of the user's. */
export class Turn {
  /**
   * @param {Client} client
   * @param {{ tabId?: number }} place the tab that the chat is about; it outlasts a task
   * @param {AbortSignal} signal
   * @param {(entry: Entry) => void} show
   */
  constructor(client, place, signal, show) {
    this.client = client;
    this.place = place;
    this.signal = signal;
    this.show = show;
  }

  /** @param {string} text */
  say(text) {
    this.show({ type: "say", text });
  }

  /**
   * Calls a tool in the user's sight, and waits for as long as its dialog or its flow does.
   * @param {string} name
   * @param {object} input
   * @returns {Promise<Outcome>}
   */
  async call(name, input) {
    this.signal.throwIfAborted();
    this.show({ type: "call", name, input: JSON.stringify(input) });
    for (let waits = 1; ; waits++) {
      const result = await this.client.call(name, input, this.signal, () => this.show({ type: "waiting" })).catch(async (error) => {
        if (this.signal.aborted) await this.client.stop();
        throw error;
      });
      const code = result.failed ? result.text.split(":", 1)[0] : "";
      if ((code === "approval_pending" && waits < MOST_WAITS) || result.stillRunning) continue;
      this.show({ type: "result", ...result });
      const fields = result.failed ? {} : JSON.parse(result.text);
      this.place.tabId = code === "no_such_tab" ? undefined : (fields.tabId ?? this.place.tabId);
      return { ...result, code, fields };
    }
  }
}

/**
 * Makes a link to a tab that a search found, with its passages.
 * @param {Tab} tab
 * @returns {Choice}
 */
export function source({ tabId, url, title, matchedSnippets = [] }) {
  const quotes = matchedSnippets.filter((snippet) => snippet !== title).slice(0, 2);
  return { label: title || url, url, quotes, intent: { verb: "show", what: url, tabId } };
}

/** What to tell the user after a failure that only they can mend. Other failures are a model's to deal with. */
export const HALTS = new Map([
  ["denied", "That was not allowed, so I stopped."],
  ["approval_pending", "Tabwarden's dialog got no answer, so I stopped."],
  ["paused", "You have paused agents, so I stopped. Resume them in Tabwarden, and ask me again."],
  ["access_off", "Agent access is off. Switch it on with a click on Tabwarden's tray icon, and try again."],
  ["no_browser", "No browser is connected. Tabwarden's Home page shows how to add its extension."],
]);
