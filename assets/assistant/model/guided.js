// Gets work out of a model that is too small to call tools by itself. The code picks what to ask it, a schema limits
// what it can answer, and what was done is reported by the code, never by the model.
/** @import { Action } from "../commands/steps.js" */
/** @import { Turn } from "../turn.js" */
/** @import { Model } from "./answers.js" */
import { offer, perform, readControls, tellUndone } from "../commands/actions.js";
import { addsOpposite } from "../commands/controls.js";
import { MOST_TOKENS, questionIntent } from "../commands/parse.js";
import { Fit, fitOf, sharedWords, tokensOf, wordsOf } from "../commands/text.js";
import { POLITE } from "../commands/vocabulary.js";
import { findPassages, quotePassages } from "../documents.js";
import { say } from "../language.js";
import { describeFiles, runPython } from "../python.js";
import { complete } from "./answers.js";
import { cutToRequest, fit } from "./budget.js";
import { checked } from "./loop.js";
import { objectOf, partsOf, Planner } from "./plan.js";

/** How much of a page or of the documents the model reads for one answer. */
const SOURCE_TOKENS = 900;
const MOST_PASSAGES = 3;
const MOST_ANSWER_TOKENS = 600;
const REMEMBERED_MESSAGES = 4;

const CHAT = "You are a helpful assistant in the user's browser. Answer briefly, in the user's language.";
const FROM_SOURCE = "Answer the question from the given text alone, briefly and in the user's language. If the text does not say, say so.";
const CODE = "Write a short Python program that prints the answer. Use only the standard library and numpy.";

/** The words of a request that no single passage can answer. */
const CALCULATION = /python|calculat|\b(sum|total|average|mean|median|count|add up)\b|how many rows|сумм|средн|посчитай|вычисли|tổng|trung bình|tính|总和|平均|计算/i;

/**
 * @param {Turn} turn
 * @param {Model} model
 * @param {string} text
 */
export async function answerGuided(turn, model, text) {
  const tokens = tokensOf(text).slice(0, MOST_TOKENS);
  const isRequest = POLITE.lengthAt(tokens) > 0; // "Could you sign me up?"
  const isQuestion = questionIntent(tokens) !== undefined || (/[?？]$/.test(text) && !isRequest);
  const hasTable = turn.documents.some(({ files }) => files.some(({ start }) => start));
  if (CALCULATION.test(text) && (hasTable || /python/i.test(text))) {
    return calculate(turn, model, text);
  }
  if (turn.documents.length > 0 && (await answerFromDocuments(turn, model, text))) {
    return undefined;
  }
  const hasPage = turn.chat.place.tabId !== undefined;
  if (hasPage && isQuestion) {
    return answerFromPage(turn, model, text);
  }
  if (hasPage && (await work(turn, model, text))) {
    return undefined;
  }
  await reply(turn, model, { instructions: CHAT, text });
  return isQuestion ? undefined : turn.show({ type: "note", text: say("Nothing was done in your browser.") });
}

/**
 * Streams an answer in words.
 * @param {Turn} turn
 * @param {Model} model
 * @param {{ instructions: string, text: string, source?: string }} prompt
 */
async function reply(turn, model, { instructions, text, source }) {
  const { messages } = turn.chat;
  const spoken = messages.filter(({ role, tool_calls: calls }) => role !== "tool" && !calls).map(({ role, content }) => ({ role, content }));
  const asked = source ? [{ role: "user", content: `${source}\n\nQuestion: ${text}` }] : [...spoken.slice(-REMEMBERED_MESSAGES), { role: "user", content: text }];
  const fitted = fit({ role: "system", content: instructions }, asked, model);
  const answer = checked(await complete(turn, model, { messages: fitted, temperature: 0.2, max_tokens: MOST_ANSWER_TOKENS }));
  messages.push({ role: "user", content: text }, answer);
}

/**
 * Returns false if no passage matches.
 * @param {Turn} turn
 * @param {Model} model
 * @param {string} text
 */
async function answerFromDocuments(turn, model, text) {
  const found = await findPassages(turn, text);
  const passages = found.slice(0, MOST_PASSAGES).map((passage, index) => ({ ...passage, number: index + 1 }));
  if (passages.length === 0) {
    turn.show({ type: "note", text: say("I found nothing about that in your documents.") });
    return false;
  }
  try {
    await reply(turn, model, { instructions: FROM_SOURCE, text, source: cutToRequest(quotePassages(passages), text, SOURCE_TOKENS) });
  } finally {
    turn.show({ type: "note", text: say("Sources") });
    turn.show({ type: "passages", passages, open: false });
  }
  return true;
}

/**
 * @param {Turn} turn
 * @param {Model} model
 * @param {string} text
 */
async function answerFromPage(turn, model, text) {
  const page = await turn.need("chrome_get_web_content", turn.tab);
  await reply(turn, model, { instructions: FROM_SOURCE, text, source: cutToRequest(`${page.title}\n${page.textContent}`, text, SOURCE_TOKENS) });
}

/**
 * @param {Turn} turn
 * @param {Model} model
 * @param {string} text
 */
async function calculate(turn, model, text) {
  const example = 'import csv\nrows = list(csv.DictReader(open("pets.csv")))\nprint(sum(float(row["age"]) for row in rows))';
  const conversation = [
    { role: "user", content: 'Files:\n"pets.csv", which begins:\nname,age\nRex,3\n\nTask: add up the ages' },
    { role: "assistant", content: JSON.stringify({ code: example }) },
    { role: "user", content: `Files:\n${describeFiles(turn)}\n\nTask: ${text}` },
  ];
  const { content } = await complete(turn, model, {
    messages: fit({ role: "system", content: CODE }, conversation, model),
    response_format: { type: "json_schema", json_schema: { name: "program", schema: objectOf({ code: { type: "string" } }) } },
    temperature: 0,
    max_tokens: MOST_ANSWER_TOKENS,
  });
  await runPython(turn, String(JSON.parse(content).code));
}

/**
 * Takes a step on the page for each part of a request. Returns false if the model finds none.
 * @param {Turn} turn
 * @param {Model} model
 * @param {string} text
 */
async function work(turn, model, text) {
  const planner = new Planner(await readControls(turn), text);
  const parts = planner.isEmpty ? [] : partsOf(text);
  /** @type {Set<string>} */
  const used = new Set();
  for (const [index, part] of parts.entries()) {
    const { messages: [system, ...others], ...settings } = planner.requestFor(part);
    const { content } = await complete(turn, model, { ...settings, messages: fit(system, others, model) });
    const action = planner.actionOf(content);
    if (!action || !("control" in action) || used.has(action.control.ref)) {
      continue;
    }
    used.add(action.control.ref);
    if (!(await takeStep(turn, action, part))) {
      tellUndone(turn, parts.slice(index + 1).join(" "));
      break;
    }
  }
  return used.size > 0;
}

/**
 * Returns whether more steps can follow on this page.
 * @param {Turn} turn
 * @param {Action} action
 * @param {string} part
 */
async function takeStep(turn, action, part) {
  if (action.do === "fill" && action.control.secret) {
    turn.chat.conceal(action.text);
  }
  if (isBorneOut(action, part)) {
    return !(await perform(turn, action)).newPage;
  }
  offer(turn, [action]);
  return action.do !== "click";
}

/**
 * Whether a request's own words bear a step out. A small model often picks at random where they do not.
 * @param {Action} action
 * @param {string} part
 */
function isBorneOut(action, part) {
  const words = wordsOf(part);
  switch (action.do) {
    case "click": // it can seldom be taken back, so it needs the button's whole name, and no "not"
      return fitOf(action.control.name, part) > Fit.NONE && !addsOpposite(part, action.control.name);
    case "fill":
      return wordsOf(action.text).length < words.length;
    case "select":
      return sharedWords(action.text, words) > 0;
    default:
      return "control" in action && sharedWords(action.control.name, words) > 0;
  }
}
