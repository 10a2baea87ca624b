// The assistant's Web Worker. It holds the open chat, works on one message at a time, and reports what to draw.
/** @import { ChatDocument } from "./documents.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Intent } from "./intents.js" */
/** @import { Settings } from "./pairing.js" */
import { request, useToken } from "./app.js";
import { Chat } from "./chat.js";
import { flowNamed, prepareFlow, publishedFlows } from "./commands/flows.js";
import { obey } from "./commands/obey.js";
import { documentsOf } from "./documents.js";
import { handle, inSomeTab } from "./intents.js";
import { say, useLanguage } from "./language.js";
import { Client } from "./mcp.js";
import { BrowserModel } from "./model/browser.js";
import { answerGuided } from "./model/guided.js";
import { answerWithTools, isSmall } from "./model/loop.js";
import { serverModel } from "./model/server.js";
import { passwordsIn, Secrets } from "./secrets.js";
import { Turn } from "./turn.js";

/**
 * @typedef {"model" | "browser" | "commands"} Mode Who reads a message: the server's model, the browser's, or none.
 *
 * @typedef {object} TurnOrder
 * @property {"turn"} type
 * @property {string} said what the chat shows as the user's
 * @property {Intent} intent
 * @property {Mode} mode
 * @property {Settings} settings
 * @property {number} [tabBeside] the tab beside the side panel, if the page is in one
 *
 * @typedef {{ token: string, language: string } & (TurnOrder | { type: "open", id: string } | { type: "stop" })} Order
 *
 * @typedef {{ type: "entry", entry: Entry }
 *   | { type: "status", text: string }
 *   | { type: "chat", entries: Entry[] }
 *   | { type: "idle", documents?: ChatDocument[] }
 *   | { type: "openFrame", id: string, content: object }
 *   | { type: "closeFrame", id: string }} Report
 */

const client = new Client();
const secrets = new Secrets();
const browserModel = new BrowserModel();
let chat = new Chat(crypto.randomUUID());
let stopper = new AbortController();
let working = Promise.resolve();

/** @param {Report} what */
const report = (what) => postMessage(what);

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data: order }) => {
  stopper.abort();
  if (order.type !== "stop") {
    const own = new AbortController();
    stopper = own;
    working = working.then(() => carryOut(order, own));
  }
});

/**
 * @param {Exclude<Order, { type: "stop" }>} order
 * @param {AbortController} control
 */
async function carryOut(order, control) {
  let documents;
  try {
    useToken(order.token);
    await useLanguage(order.language);
    await (order.type === "open" ? open(order.id) : work(order, control));
    documents = await documentsOf(chat);
  } catch (error) {
    report({ type: "entry", entry: problemOf(error) });
  }
  report({ type: "idle", documents });
}

/**
 * @param {unknown} error
 * @returns {Entry}
 */
function problemOf(error) {
  return { type: "problem", text: /** @type {Error} */ (error).message };
}

/** @param {string} id */
async function open(id) {
  // A chat that cannot be loaded must not be saved over.
  chat = new Chat(crypto.randomUUID());
  report({ type: "chat", entries: [] });
  const opened = new Chat(id);
  await opened.load();
  chat = opened;
  report({ type: "chat", entries: chat.entries });
}

/**
 * @param {TurnOrder} order
 * @param {AbortController} control
 */
async function work(order, control) {
  const { signal } = control;
  const { said, intent, tabBeside, settings } = order;
  const turn = new Turn({ client, chat, secrets, signal, report, hasPython: settings.parts.python, isInPanel: tabBeside !== undefined });
  passwordsIn(said).forEach((password) => chat.conceal(password));
  const secretsBefore = chat.secretCount;
  turn.show({ type: "mine", text: chat.withoutSecrets(said) });
  chat.saveMeanwhile();
  chat.moveTo(intent.tabId ?? tabBeside ?? chat.place.tabId);
  try {
    await heedStops(control);
    turn.documents = await documentsOf(chat);
    await inSomeTab(turn, intent, () => respond(turn, order));
  } catch (error) {
    turn.show(signal.aborted ? { type: "note", text: say("Stopped.") } : problemOf(error));
  }
  control.abort();
  if (chat.secretCount > secretsBefore) {
    report({ type: "chat", entries: chat.shownEntries() });
  }
  await chat.save().catch((error) => {
    throw new Error(say("This chat was not saved. {reason}", { reason: error.message }));
  });
}

/**
 * Ends the work when the user presses Stop anywhere else: in the popup, the tray or the window.
 * @param {AbortController} control
 */
async function heedStops(control) {
  const response = await request("GET /assistant/next-stop", { signal: control.signal });
  const stop = () => control.abort();
  response.text().then(stop, stop);
}

/**
 * A small model gets only what is no sure command and no flow's name.
 * @param {Turn} turn
 * @param {TurnOrder} order
 */
async function respond(turn, { intent, mode, settings }) {
  if (intent.do !== "command" || mode === "commands") {
    return handle(turn, intent);
  }
  const text = intent.text ?? "";
  const onServer = mode === "model" ? await serverModel(settings.model, turn.signal) : undefined;
  if (onServer && !isSmall(onServer)) {
    return answerWithTools(turn, onServer, text);
  }
  const flow = flowNamed(await publishedFlows(turn), text);
  if (flow) {
    return prepareFlow(turn, flow, {}, false);
  }
  const askModel = async (/** @type {string} */ rest) => {
    const model = onServer ?? (await browserModel.ready(turn, settings.parts.model));
    await (model.callsTools ? answerWithTools(turn, model, rest) : answerGuided(turn, model, rest));
  };
  return obey(turn, text, { carryOut: handle, askModel });
}
