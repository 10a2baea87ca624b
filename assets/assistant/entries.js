// The things that a chat shows. The worker makes them, and the page draws them.
/** @import { Flow } from "./commands/flows.js" */
/** @import { Passage } from "./documents.js" */
/** @import { Intent } from "./intents.js" */

/**
 * @typedef {object} Choice Something to pick. With a url, it is a link.
 * @property {string} label
 * @property {Intent} intent
 * @property {string} [detail]
 * @property {string} [url]
 * @property {string[]} [quotes]
 *
 * @typedef {object} Variable A variable of a flow.
 * @property {string} name
 * @property {boolean} required
 * @property {string} [type]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {unknown} [value]
 *
 * @typedef {{ type: "mine" | "say" | "note" | "problem" | "excerpt", text: string }
 *   | { type: "words" | "thought", text: string }
 *   | { type: "call", name: string, input: string }
 *   | { type: "result", text: string, failed: boolean, pictures: string[] }
 *   | { type: "choices", choices: Choice[] }
 *   | { type: "help", rows: string[][] }
 *   | { type: "form", flow: Flow, variables: Variable[] }
 *   | { type: "passages", passages: Passage[], open: boolean }
 *   | { type: "code", text: string }
 *   | { type: "output", text: string, files: File[] }
 *   | { type: "download", part: "model" | "python" }} Entry
 *   A model's words and thoughts come in pieces, each of which goes on from the one before.
 */

/**
 * Adds an entry to a list, or its text to the last one if it goes on from that.
 * @param {Entry[]} entries
 * @param {Entry} entry
 */
export function append(entries, entry) {
  const last = entries.at(-1);
  if ((entry.type === "words" || entry.type === "thought") && last?.type === entry.type) {
    last.text += entry.text;
  } else {
    entries.push({ ...entry });
  }
}
