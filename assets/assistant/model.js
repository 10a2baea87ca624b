// One streamed answer from the model, through the app, which holds its address and key.
/** @import { Turn } from "./turn.js" */
import { events } from "./events.js";
import { post } from "./mcp.js";

/**
 * @typedef {{ id: string, type: "function", function: { name: string, arguments: string } }} Call
 * @typedef {{ role: string, content: string, tool_calls?: Call[], tool_call_id?: string }} Message
 * @typedef {{ index?: number, id?: string, function?: { name?: string, arguments?: string } }} Piece
 */

/**
 * Shows the model's words as they come, and returns them with its calls. It throws unless the answer is whole.
 * @param {Turn} turn
 * @param {Message[]} messages
 * @param {object[]} tools
 * @returns {Promise<{ content: string, calls: Call[] }>}
 */
export async function complete(turn, messages, tools) {
  const response = await post("/assistant/chat", { Authorization: `Bearer ${turn.client.token}` }, { messages, tools }, turn.signal);
  if (!response.ok) throw new Error(await response.text());
  let content = "";
  let ending = "";
  /** @type {Piece[]} */
  const pieces = [];
  for await (const data of events(response)) {
    if (data === "[DONE]") {
      ending ||= "stop";
      break;
    }
    const { delta, finish_reason } = choiceIn(data);
    if (typeof delta?.content === "string") {
      content += delta.content;
      turn.show({ type: "words", text: delta.content });
    }
    pieces.push(...(delta?.tool_calls ?? []));
    ending ||= finish_reason;
  }
  if (!ending) throw new Error("The model failed: its answer broke off. Try again.");
  if (ending === "length") throw new Error("The model ran out of room before it finished. Start a new chat, or give the model a longer context.");
  return { content, calls: joined(pieces) };
}

/** @param {string} data */
function choiceIn(data) {
  let chunk;
  try {
    chunk = JSON.parse(data);
  } catch (cause) {
    throw new Error("The model failed: a part of its answer is not JSON. Try again.", { cause });
  }
  if (chunk?.error) throw new Error(`The model failed: ${chunk.error.message ?? chunk.error}`);
  return chunk?.choices?.[0] ?? {};
}

/**
 * Puts calls together from their pieces. Some servers give every call the same index, and tell them apart by id alone.
 * @param {Piece[]} pieces
 * @returns {Call[]}
 */
function joined(pieces) {
  /** @type {{ index?: number, id?: string, name: string, input: string }[]} */
  const calls = [];
  for (const { index, id, function: part } of pieces) {
    let call = calls.findLast((other) => other.index === index);
    if (!call || (id && call.id && id !== call.id)) calls.push((call = { index, id, name: "", input: "" }));
    call.name ||= part?.name ?? "";
    call.input += part?.arguments ?? "";
  }
  return calls.map(({ id, name, input }) => ({ id: id || crypto.randomUUID(), type: "function", function: { name, arguments: input.trim() || "{}" } }));
}
