// The assistant's Web Worker. It works on one message at a time, and reports what the page should draw.
/** @import { Intent } from "./commands.js" */
/** @import { Entry } from "./transcript.js" */
import { parse } from "./commands.js";
import { obey } from "./direct.js";
import { Conversation } from "./loop.js";
import { Client } from "./mcp.js";
import { Turn } from "./turn.js";

/**
 * @typedef {{ type: "turn", token: string, text?: string, withModel?: boolean, intent?: Intent } | { type: "stop" } | { type: "clear" }} Order
 * @typedef {Entry | { type: "ended" } | { type: "cleared" }} Report
 */

const client = new Client();
let chat = { conversation: new Conversation(), place: {} };
let stopper = new AbortController();
let working = Promise.resolve();

/** @param {Report} what */
const report = (what) => postMessage(what);

/**
 * @param {Extract<Order, { type: "turn" }>} order
 * @param {AbortSignal} signal
 */
async function work({ token, text = "", withModel, intent }, signal) {
  client.token = token;
  const turn = new Turn(client, chat.place, signal, report);
  try {
    await (withModel ? chat.conversation.answer(turn, text) : obey(turn, intent ?? parse(text)));
  } catch (error) {
    report(signal.aborted ? { type: "note", text: "Stopped." } : { type: "problem", text: /** @type {Error} */ (error).message.trim() });
  }
  report({ type: "ended" });
}

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data }) => {
  stopper.abort();
  if (data.type === "turn") {
    stopper = new AbortController();
    working = work(data, stopper.signal);
  } else if (data.type === "clear") {
    await working;
    chat = { conversation: new Conversation(), place: {} };
    report({ type: "cleared" });
  }
});
