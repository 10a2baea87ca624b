// Fits a conversation into a model's context. The instructions and the user's request are never dropped or cut.
/** @import { Message } from "./answers.js" */
import { sharedWords, wordsOf } from "../commands/text.js";
import { say } from "../language.js";

/** The part of the context that is left for the answer, and the most that this may be. */
const ANSWER_SHARE = 1 / 6;
const MOST_ANSWER_TOKENS = 4000;
/** What a result that the model has already acted on keeps. */
const OLD_RESULT_TOKENS = 150;
const LEAST_RESULT_TOKENS = 200;
const CUT_MARK = "… (cut to fit)";

/**
 * Estimates a text's tokens, on the high side. Small vocabularies spend one on each digit and each foreign letter.
 * @param {string} text
 */
export function tokensIn(text) {
  const dear = text.match(/[^ -/:-~]/g)?.length ?? 0;
  return Math.ceil(dear + (text.length - dear) / 3);
}

/** @param {unknown} value */
function sizeOf(value) {
  return tokensIn(JSON.stringify(value));
}

/**
 * Cuts a text to the lines that have most to do with a request, and then those nearest its start. Their order stays.
 * @param {string} text
 * @param {string} request
 * @param {number} tokens
 */
export function cutToRequest(text, request, tokens) {
  if (sizeOf(text) <= tokens) {
    return text;
  }
  const requestWords = wordsOf(request);
  // A result is JSON, in which a line ends with a backslash and an n. A very long line counts as several.
  const lines = text.split(/(?<=\n|\\n)/).flatMap((line) => line.match(/.{1,300}/gsu) ?? []);
  const ranked = lines.map((line, index) => ({ line, index, score: index === 0 ? Infinity : sharedWords(line, requestWords) }));
  let room = tokens - tokensIn(CUT_MARK);
  const kept = [];
  for (const one of ranked.sort((first, second) => second.score - first.score)) {
    room -= sizeOf(one.line);
    if (room < 0) {
      break;
    }
    kept.push(one);
  }
  return kept.sort((first, second) => first.index - second.index).map(({ line }) => line).join("") + CUT_MARK;
}

/**
 * Returns the messages to send. What gives way, in this order: the length of old results, earlier requests with their
 * answers, the earlier steps for this request, and the length of the latest results.
 * @param {Message} system
 * @param {Message[]} messages whose last from the user is the request
 * @param {{ tools?: object[], contextTokens: number }} limits
 * @returns {Message[]}
 */
export function fit(system, messages, { tools = [], contextTokens }) {
  const start = messages.findLastIndex(({ role }) => role === "user");
  const request = messages[start];
  const room = contextTokens - Math.min(contextTokens * ANSWER_SHARE, MOST_ANSWER_TOKENS) - sizeOf([system, request, tools]);
  if (room < LEAST_RESULT_TOKENS) {
    throw new Error(say("Your message is too long for this model, which takes {count} tokens. Shorten it, or drop it on the chat as a file.", { count: contextTokens }));
  }
  const cut = (/** @type {Message[]} */ group, /** @type {number} */ tokens) =>
    group.map((message) => (message.role === "tool" ? { ...message, content: cutToRequest(message.content, request.content, tokens) } : message));

  const earlier = groupsOf(messages.slice(0, start), "user");
  const steps = groupsOf(messages.slice(start + 1), "assistant");
  const latest = steps.pop() ?? [];
  let excess = sizeOf([earlier, steps, latest]) - room;
  for (const groups of [earlier, steps]) {
    for (let index = 0; index < groups.length && excess > 0; index++) {
      const shorter = cut(groups[index], OLD_RESULT_TOKENS);
      excess -= sizeOf(groups[index]) - sizeOf(shorter);
      groups[index] = shorter;
    }
  }
  // A long result must not push out all that came before it, or the model would do that again.
  const historyRoom = Math.max(room - sizeOf(latest), room / 3);
  while (sizeOf([earlier, steps]) > historyRoom) {
    (earlier.length > 0 ? earlier : steps).shift();
  }
  const results = latest.filter(({ role }) => role === "tool");
  const left = room - sizeOf([earlier, steps, latest.map((message) => (results.includes(message) ? { ...message, content: "" } : message))]);
  const fitted = sizeOf([earlier, steps, latest]) > room ? cut(latest, Math.max(left / results.length, LEAST_RESULT_TOKENS)) : latest;
  return [system, ...earlier.flat(), request, ...steps.flat(), ...fitted];
}

/**
 * Parts messages before each one of a role, so that a call is never dropped without its result.
 * @param {Message[]} messages
 * @param {string} role
 */
function groupsOf(messages, role) {
  /** @type {Message[][]} */
  const groups = [];
  for (const message of messages) {
    if (message.role === role || groups.length === 0) {
      groups.push([]);
    }
    groups[groups.length - 1].push(message);
  }
  return groups;
}
