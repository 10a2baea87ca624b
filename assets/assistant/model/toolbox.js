// The tools that a model is told of: some of Tabwarden's, the published flows, and the chat's own.
/** @import { Passage } from "../documents.js" */
/** @import { Tab } from "../commands/tabs.js" */
/** @import { Tool } from "../mcp.js" */
/** @import { Turn } from "../turn.js" */
import { sourceOf } from "../commands/tabs.js";
import { sharedWords, wordsOf } from "../commands/text.js";
import { findPassages, keepTable, quotePassages } from "../documents.js";
import { Failure, HALTS } from "../failures.js";
import { say } from "../language.js";
import { runPython } from "../python.js";

/** The tools for a small model, each with the only arguments that it is told of. */
const ESSENTIAL = new Map([
  ["chrome_navigate", ["url"]],
  ["chrome_read_page", ["query", "tabId"]],
  ["chrome_get_web_content", []],
  ["chrome_click_element", ["ref"]],
  ["chrome_fill_or_select", ["ref", "value"]],
  ["chrome_keyboard", ["keys"]],
  ["chrome_read_table", []],
  ["get_windows_and_tabs", []],
  ["search_tabs_content", ["query"]],
]);
const FURTHER = ["chrome_screenshot", "chrome_handle_dialog", "chrome_switch_tab", "chrome_close_tabs"];
/** How many flows a small model is told of: those that have most to do with the request. */
const FEW_FLOWS = 3;

/** @type {Tool} */
const SEARCH_DOCUMENTS = {
  name: "search_documents",
  description: "Search the user's documents. Cite a passage by its number, as [1].",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
};

/** @type {Tool} */
const RUN_PYTHON = {
  name: "run_python",
  description: "Run Python with the standard library and numpy, and get what it prints. It has the user's files, and no network. Use it for every sum or count.",
  inputSchema: { type: "object", properties: { code: { type: "string" } }, required: ["code"] },
};

export class Toolbox {
  /** @type {Map<number, Tab>} the tabs that searches have found */
  #tabs = new Map();
  /** @type {Passage[]} */
  #passages = [];
  /** @type {Map<string, Tool>} by the name that the model knows */
  #tools;
  #turn;
  #isSmall;

  /**
   * @param {Turn} turn
   * @param {Tool[]} listed
   * @param {string} request
   * @param {boolean} isSmall
   */
  constructor(turn, listed, request, isSmall) {
    const requestWords = wordsOf(request);
    const relevance = (/** @type {Tool} */ { name, description }) => sharedWords(`${name} ${description}`, requestWords);
    const flows = listed.filter(({ name }) => /^flow[._]/.test(name));
    const tools = [
      ...(isSmall ? flows.toSorted((one, other) => relevance(other) - relevance(one)).slice(0, FEW_FLOWS) : flows),
      ...listed.filter(({ name }) => ESSENTIAL.has(name) || (!isSmall && FURTHER.includes(name))),
      ...(turn.documents.length > 0 ? [SEARCH_DOCUMENTS] : []),
      RUN_PYTHON,
    ];
    // OpenAI's API takes no dot in a name, and 64 characters at most.
    this.#tools = new Map(tools.map((tool) => [tool.name.replace(/[^\w-]/g, "_").slice(0, 64), tool]));
    this.#turn = turn;
    this.#isSmall = isSmall;
  }

  /** The tools in OpenAI's form. */
  get definitions() {
    return [...this.#tools].map(([name, tool]) => {
      const kept = this.#isSmall ? ESSENTIAL.get(tool.name) : undefined;
      const properties = Object.entries(tool.inputSchema.properties ?? {}).filter(([key]) => kept?.includes(key) ?? true);
      const parameters = { ...tool.inputSchema, properties: Object.fromEntries(properties) };
      return { type: "function", function: { name, description: tool.description, parameters } };
    });
  }

  /**
   * Makes a call, and returns its result for the model.
   * @param {string} modelName
   * @param {Record<string, any>} input
   * @returns {Promise<{ text: string, halt?: Error }>} The halt is set if the loop must end.
   */
  async call(modelName, input) {
    const tool = this.#tools.get(modelName);
    if (tool === SEARCH_DOCUMENTS) {
      return { text: await this.searchDocuments(String(input.query ?? "")) };
    }
    if (tool === RUN_PYTHON) {
      return runPython(this.#turn, String(input.code ?? ""));
    }
    const outcome = await this.#turn.call(tool?.name ?? modelName, this.#inChatTab(tool, input));
    for (const tab of outcome.fields.matchedTabs ?? []) {
      this.#tabs.set(tab.tabId, tab);
    }
    if (modelName === "chrome_read_table" && !outcome.failed && !input.cursor) {
      return { text: `Python has the whole table as ${await keepTable(this.#turn, outcome.fields)}.\n${outcome.text}` };
    }
    if (/^flow[._]/.test(modelName)) {
      this.#turn.chat.moveTo(undefined); // the current tab is where the flow ended
    }
    const text = outcome.fields.summary && outcome.failed ? `${outcome.text}\n${JSON.stringify(outcome.fields)}` : outcome.text;
    return { text, halt: HALTS.includes(outcome.code) ? new Failure(outcome) : undefined };
  }

  /**
   * Sends a call that names no tab and opens none to the chat's tab.
   * @param {Tool | undefined} tool
   * @param {Record<string, any>} input
   */
  #inChatTab(tool, input) {
    const opensTab = input.url !== undefined && !["back", "forward"].includes(input.url);
    const takesTab = tool?.inputSchema.properties?.tabId !== undefined && !opensTab && !input.cursor && !input.windowId;
    return takesTab ? { ...this.#turn.tab, ...input } : input;
  }

  /**
   * Returns the passages that answer a query, numbered on from those found before.
   * @param {string} query
   */
  async searchDocuments(query) {
    const numbered = [];
    for (const passage of await findPassages(this.#turn, query)) {
      const known = this.#passages.find(({ document, text }) => document === passage.document && text === passage.text);
      numbered.push(known ?? { ...passage, number: this.#passages.length + 1 });
      if (!known) {
        this.#passages.push(numbered[numbered.length - 1]);
      }
    }
    return quotePassages(numbered) || "No passage matches.";
  }

  /** Shows the tabs and the passages that the model was given. */
  showSources() {
    if (this.#tabs.size + this.#passages.length > 0) {
      this.#turn.show({ type: "note", text: say("Sources") });
    }
    if (this.#tabs.size > 0) {
      this.#turn.show({ type: "choices", choices: [...this.#tabs.values()].map(sourceOf) });
    }
    if (this.#passages.length > 0) {
      this.#turn.show({ type: "passages", passages: this.#passages, open: false });
    }
  }
}
