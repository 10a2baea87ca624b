// What the user can ask for without a model: by a direct command, or by picking something in the chat.
/** @import { Flow } from "./commands/flows.js" */
/** @import { Action } from "./commands/steps.js" */
/** @import { Turn } from "./turn.js" */
import { performOffered, tellEffect } from "./commands/actions.js";
import { EXAMPLES } from "./commands/examples.js";
import { prepareFlow, runFlow, startFlow } from "./commands/flows.js";
import { obey } from "./commands/obey.js";
import { searchAddress } from "./commands/sites.js";
import { offerTabs, open, readPage, readTable, searchPage, searchTabs, showTab, useTab } from "./commands/tabs.js";
import { attach, detach, showPassages } from "./documents.js";
import { Failure } from "./failures.js";
import { say } from "./language.js";
import { runPython } from "./python.js";

/**
 * @typedef {"command" | "act" | "help" | "open" | "search" | "show" | "back" | "forward" | "reload" | "tabs" | "use"
 *   | "read" | "table" | "screenshot" | "ask" | "lookUp" | "find" | "attach" | "detach" | "python"
 *   | "flows" | "flow" | "pickFlow" | "runFlow"} Kind
 *
 * @typedef {object} Intent
 * @property {Kind} do
 * @property {number} [tabId] the tab to do it in, if the user has picked one
 * @property {string} [text] a command, a query, a document's name, or code
 * @property {string} [url]
 * @property {"tabs" | "documents" | "page"} [scope] where to search
 * @property {Action} [action]
 * @property {Flow} [flow]
 * @property {Record<string, unknown>} [values] of a flow's variables
 * @property {File[]} [files]
 *
 * @typedef {(turn: Turn, intent: Required<Intent>) => unknown} Handler It uses only the fields that its intent has.
 */

/** @type {Record<Kind, Handler>} */
const INTENTS = {
  command: (turn, { text }) => obey(turn, text, { carryOut: handle }),
  act: (turn, { action }) => performOffered(turn, action),
  help: (turn) => turn.show({ type: "help", rows: EXAMPLES }),

  open: (turn, { url }) => open(turn, url),
  search: (turn, { text }) => open(turn, searchAddress(text)),
  show: (turn, { url }) => showTab(turn, url),
  back: (turn) => navigate(turn, { url: "back" }, say("Went back.")),
  forward: (turn) => navigate(turn, { url: "forward" }, say("Went forward.")),
  reload: (turn) => navigate(turn, { refresh: true }, say("Reloaded the page.")),
  tabs: (turn) => offerTabs(turn, say("Pick a tab to work in:"), { do: "use" }),
  use: (turn) => useTab(turn),

  read: (turn, { url }) => readPage(turn, url),
  table: (turn) => readTable(turn),
  async screenshot(turn, { url }) {
    if (url) {
      await open(turn, url);
    }
    await turn.need("chrome_screenshot", turn.tab);
  },

  ask,
  lookUp: (turn, intent) => (intent.scope || turn.documents.length > 0 ? ask(turn, intent) : open(turn, searchAddress(intent.text))),
  find,
  attach: (turn, { files }) => attach(turn, files),
  detach: (turn, { text }) => detach(turn, text),
  python: (turn, { text }) => runPython(turn, text),

  flows: (turn) => startFlow(turn, ""),
  flow: (turn, { text }) => startFlow(turn, text),
  pickFlow: (turn, { flow, values }) => prepareFlow(turn, flow, values, true),
  runFlow: (turn, { flow, values, tabId }) => runFlow(turn, flow, values, tabId !== undefined),
};

/** @type {Handler} */
function ask(turn, { text, scope }) {
  if (scope === "page") {
    return searchPage(turn, text);
  }
  return scope !== "tabs" && turn.documents.length > 0 ? showPassages(turn, text) : searchTabs(turn, text);
}

/**
 * "Find" may mean the page that the chat is about, so then the words are not sent to a search engine unasked.
 * @type {Handler}
 */
function find(turn, intent) {
  const { text, scope } = intent;
  if (scope || turn.documents.length > 0 || turn.chat.place.tabId === undefined) {
    return INTENTS.lookUp(turn, intent);
  }
  turn.say(say("Where shall I look?"));
  return turn.show({
    type: "choices",
    choices: [
      { label: say("On this page"), intent: { do: "ask", text, scope: "page", ...turn.tab } },
      { label: say("In my tabs"), intent: { do: "ask", text, scope: "tabs" } },
      { label: say("Search the web for “{text}”", { text }), intent: { do: "search", text } },
    ],
  });
}

/**
 * @param {Turn} turn
 * @param {object} input
 * @param {string} report
 */
async function navigate(turn, input, report) {
  tellEffect(turn, report, await turn.need("chrome_navigate", { ...input, ...turn.tab }));
}

/**
 * @param {Turn} turn
 * @param {Intent} intent
 */
export async function handle(turn, intent) {
  await INTENTS[intent.do](turn, /** @type {Required<Intent>} */ (intent));
}

/**
 * Does some work, and asks for a tab if it fails for want of one before it has done anything.
 * @param {Turn} turn
 * @param {Intent} intent what to do in the tab that the user picks
 * @param {() => Promise<void>} work
 */
export async function inSomeTab(turn, intent, work) {
  try {
    await work();
  } catch (error) {
    // The tab in front is mostly the assistant's own, which no client may touch.
    const isLost = error instanceof Failure && error.lacksTab && turn.chat.place.tabId === undefined;
    if (!isLost || turn.hasActed) {
      throw error;
    }
    await offerTabs(turn, say("In which tab?"), intent);
  }
}
