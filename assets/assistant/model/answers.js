// Gathers a model's answer from the pieces in which it streams.
/** @import { Turn } from "../turn.js" */
import { say } from "../language.js";

/** How long a model may be silent before the page says whom it is waiting for. */
const PATIENCE_MS = 8000;

/**
 * @typedef {{ id: string, type: "function", function: { name: string, arguments: string } }} Call
 * @typedef {{ role: string, content: string, tool_calls?: Call[], tool_call_id?: string }} Message
 *   A message and a call may have more fields, which their server wants back unchanged.
 * @typedef {{ messages: Message[], tools?: object[], response_format?: object, temperature?: number, max_tokens?: number }} Request
 *
 * @typedef {object} Model
 * @property {string} name
 * @property {number} contextTokens
 * @property {boolean} callsTools if it does not, a schema guides it
 * @property {(request: Request, signal: AbortSignal) => AsyncIterable<any>} stream yields chunks in OpenAI's form
 */

/**
 * Returns a model's message, and shows its words as they come unless they follow a schema.
 * It throws unless the answer is whole.
 * @param {Turn} turn
 * @param {Model} model
 * @param {Request} request
 * @returns {Promise<Message>}
 */
export async function complete(turn, model, request) {
  /** @type {Record<string, any>} */
  const message = { content: "" };
  const pieces = [];
  let ending = "";
  for await (const chunk of watched(turn, model, request)) {
    if (chunk?.error) {
      throw new Error(say("The model failed: {reason}", { reason: chunk.error.message ?? chunk.error }));
    }
    const { delta, finish_reason: reason } = chunk?.choices?.[0] ?? {};
    const { tool_calls: calls, role: _role, ...texts } = delta ?? {};
    pieces.push(...(calls ?? []));
    merge(message, texts);
    if (!request.response_format) {
      showPiece(turn, texts);
    }
    ending ||= reason;
  }
  checkEnding(ending, message.refusal);
  return { content: "", ...message, role: "assistant", ...(pieces.length > 0 && { tool_calls: joinCalls(pieces) }) };
}

/**
 * Yields a model's chunks, and says what it is doing while it has no words.
 * @param {Turn} turn
 * @param {Model} model
 * @param {Request} request
 */
async function* watched(turn, model, request) {
  let heard = Date.now();
  const timer = setInterval(() => {
    const silence = Date.now() - heard;
    if (silence > PATIENCE_MS) {
      turn.showStatus(say("{name} has said nothing for {count} s", { name: model.name, count: Math.round(silence / 1000) }));
    }
  }, 1000);
  try {
    for await (const chunk of model.stream(request, turn.signal)) {
      heard = Date.now();
      if (chunk?.prompt_progress) {
        const percent = Math.round((100 * chunk.prompt_progress.processed) / chunk.prompt_progress.total);
        turn.showStatus(percent < 100 ? say("The model is reading: {percent}%", { percent }) : say("The model is writing"));
      }
      yield chunk;
    }
  } finally {
    clearInterval(timer);
  }
}

/**
 * @param {Turn} turn
 * @param {Record<string, unknown>} texts
 */
function showPiece(turn, texts) {
  const thought = texts.reasoning_content ?? texts.reasoning;
  if (typeof thought === "string" && thought !== "") {
    turn.show({ type: "thought", text: thought });
  }
  if (typeof texts.content === "string" && texts.content !== "") {
    turn.show({ type: "words", text: texts.content });
  }
}

/**
 * @param {string} ending
 * @param {string | undefined} refusal
 */
function checkEnding(ending, refusal) {
  if (refusal) {
    throw new Error(say("The model refused: {reason}", { reason: refusal }));
  }
  if (!ending) {
    throw new Error(say("The model failed: its answer broke off. Try again."));
  }
  if (ending === "length") {
    throw new Error(say("The model ran out of room before it finished, so its answer is not whole."));
  }
  if (/filter|safety|refus|prohibited|blocklist|recitation/i.test(ending)) {
    throw new Error(say("The model's server held back some or all of the answer ({reason}).", { reason: ending }));
  }
  if (/error|malformed|insufficient/i.test(ending)) {
    throw new Error(say("The model failed: {reason}", { reason: ending }));
  }
}

/**
 * Adds a piece to what has come before it. Texts and lists go on, and anything else is replaced.
 * @param {Record<string, any>} whole
 * @param {Record<string, any>} piece
 */
function merge(whole, piece) {
  for (const [key, value] of Object.entries(piece)) {
    if (typeof value === "string" || Array.isArray(value)) {
      whole[key] = whole[key]?.concat?.(value) ?? value;
    } else if (value !== null) {
      whole[key] = value;
    }
  }
}

/**
 * Puts calls together from their pieces. Some servers give every call the same index, and tell them apart by id alone.
 * @param {Record<string, any>[]} pieces
 * @returns {Call[]}
 */
function joinCalls(pieces) {
  /** @type {{ index?: number, id?: string, name: string, input: string, others: object }[]} */
  const calls = [];
  for (const { index, id, function: part, type: _type, ...others } of pieces) {
    let call = calls.findLast((other) => other.index === index);
    if (!call || (id && call.id && id !== call.id)) {
      call = { index, id, name: "", input: "", others: {} };
      calls.push(call);
    }
    call.name ||= part?.name ?? "";
    call.input += part?.arguments ?? "";
    merge(call.others, others);
  }
  return calls.map(({ id, name, input, others }) => ({
    ...others,
    id: id || crypto.randomUUID(),
    type: "function",
    function: { name, arguments: input.trim() || "{}" },
  }));
}
