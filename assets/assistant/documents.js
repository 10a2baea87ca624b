// The documents of a chat. The app reads, keeps and searches them.
/** @import { Chat } from "./chat.js" */
/** @import { Turn } from "./turn.js" */
import { request, requestJSON } from "./app.js";
import { say } from "./language.js";

/** The most that the app takes in one request. */
const LARGEST_MIB = 32;

/**
 * @typedef {object} ChatDocument
 * @property {string} name
 * @property {string[]} notes what its text lacks
 * @property {{ name: string, start?: string }[]} files what Python sees of it; a table comes with its first lines
 *
 * @typedef {object} Passage
 * @property {string} document
 * @property {string} text
 * @property {string} [label] such as "Page 40" or "Sheet Orders"
 * @property {number} [first] the first row or line
 * @property {number} [last]
 * @property {boolean} [isTable]
 * @property {string} [around] the page or section that it is in
 * @property {number} [number] by which an answer cites it
 */

/**
 * @param {Chat} chat
 * @param {string} name
 */
export function pathOf(chat, name) {
  return `${chat.path}/documents/${encodeURIComponent(name.toWellFormed())}`;
}

/**
 * @param {Chat} chat
 * @returns {Promise<ChatDocument[]>}
 */
export function documentsOf(chat) {
  return requestJSON(`GET ${chat.path}/documents`);
}

/**
 * Adds some files to the chat. One that cannot be read does not keep the others out.
 * @param {Turn} turn
 * @param {File[]} files
 */
export async function attach(turn, files) {
  for (const file of files) {
    const { name } = file;
    turn.showStatus(say("Reading {name}", { name }));
    try {
      const replaces = turn.documents.some((other) => other.name === name);
      const { notes } = await add(turn, file);
      turn.say([replaces ? say("Replaced {name}.", { name }) : say("Added {name}. Ask me about it.", { name }), ...notes].join(" "));
    } catch (error) {
      turn.signal.throwIfAborted();
      const reason = /** @type {Error} */ (error).message;
      turn.show({ type: "problem", text: say("{name} was not added. {reason}", { name, reason }) });
    }
  }
}

/**
 * @param {Turn} turn
 * @param {File} file
 * @returns {Promise<ChatDocument>}
 */
async function add(turn, file) {
  if (file.size > LARGEST_MIB * 2 ** 20) {
    throw new Error(say("A file may have {size} MiB at most.", { size: LARGEST_MIB }));
  }
  // It is read first, so that a folder or a locked file is not taken for an app that does not answer.
  const body = new Blob([await file.arrayBuffer()]);
  const added = await requestJSON(`PUT ${pathOf(turn.chat, file.name)}`, { body, signal: turn.signal });
  turn.documents = await documentsOf(turn.chat);
  return added;
}

/**
 * @param {Turn} turn
 * @param {string} name
 */
export async function detach(turn, name) {
  await request(`DELETE ${pathOf(turn.chat, name)}`);
  turn.say(say("Removed {name}. What this chat has quoted from it stays until you delete the chat.", { name }));
}

/**
 * Keeps the whole of a table that was read from a page as a CSV document, and returns its name.
 * @param {Turn} turn
 * @param {{ columns: string[] }} first the first part of the result of chrome_read_table
 */
export async function keepTable(turn, first) {
  const parts = await turn.withLaterParts("chrome_read_table", first);
  const rows = [first.columns, ...parts.flatMap((part) => part.rows)];
  const quoted = (/** @type {string} */ cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  let number = 1;
  while (turn.documents.some(({ name }) => name === `table-${number}.csv`)) {
    number++;
  }
  const file = new File(rows.map((row) => `${row.map(quoted).join(",")}\n`), `table-${number}.csv`);
  await add(turn, file);
  return file.name;
}

/**
 * Returns the passages that answer a question, best first.
 * @param {Turn} turn
 * @param {string} question
 * @returns {Promise<Passage[]>}
 */
export function findPassages(turn, question) {
  turn.showStatus(say("Searching your documents"));
  return requestJSON(`POST ${turn.chat.path}/search`, { body: { question }, signal: turn.signal });
}

/**
 * @param {Turn} turn
 * @param {string} question
 */
export async function showPassages(turn, question) {
  const passages = await findPassages(turn, question);
  if (passages.length === 0) {
    turn.say(say("I found nothing about that in your documents."));
    return;
  }
  turn.say(say("This is what your documents say about it, the best match first:"));
  turn.show({ type: "passages", passages, open: true });
}

/**
 * Says where a passage is, as in "report.pdf, page 40".
 * @param {Passage} passage
 */
export function citationOf({ document, label, first, last, isTable }) {
  const [, number] = /^Page (\d+)$/.exec(label ?? "") ?? [];
  const [, name] = /^Sheet (.*)$/.exec(label ?? "") ?? [];
  const parts = [document, (number && say("page {number}", { number })) || (name && say("sheet {name}", { name })) || label];
  if (first) {
    const range = first === last ? first : `${first}–${last}`;
    parts.push(isTable ? say("rows {range}", { range }) : say("lines {range}", { range }));
  }
  return parts.filter(Boolean).join(", ");
}

/**
 * Words some numbered passages for a model.
 * @param {Passage[]} passages
 */
export function quotePassages(passages) {
  return passages.map((passage) => `[${passage.number}] ${citationOf(passage)}\n${passage.text}`).join("\n\n");
}
