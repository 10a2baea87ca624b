// The tool loop: the model answers or calls tools, until it has answered or has to be stopped.
/** @import { Call, Message } from "./model.js" */
/** @import { Tab, Turn } from "./turn.js" */
import { parse } from "./commands.js";
import { complete } from "./model.js";
import { HALTS, source } from "./turn.js";

const MOST_STEPS = 20;
/** Only the latest results go to the model whole, since a local model's context holds few pages. */
const WHOLE_RESULTS = 3;
const OLD_RESULT_LENGTH = 600;

/** The tools that the model is told of, besides flows. All of them together would fill a small model's context. */
const OFFERED = new Set([
  "chrome_navigate", "chrome_read_page", "chrome_get_web_content", "chrome_click_element", "chrome_fill_or_select", "chrome_keyboard",
  "chrome_screenshot", "chrome_handle_dialog", "get_windows_and_tabs", "chrome_switch_tab", "chrome_close_tabs", "search_tabs_content",
]);

const PROMPT = `You are Tabwarden's assistant, in a tab of the user's browser. Act rather than answer with a link: when asked to open, \
visit, read or do something, call a tool. Your own tab cannot be read; for a page that the user has open, take its tabId from \
get_windows_and_tabs. For a question about the open tabs, call search_tabs_content and answer from its passages only, naming the \
tabs; the user is shown a link to each. The user sees your screenshots, but you do not. Answer briefly, in the user's language, \
in plain text without Markdown.`;

/** A chat with a model. */
export class Conversation {
  /** @type {Message[]} */
  #messages = [];

  /**
   * @param {Turn} turn
   * @param {string} text
   */
  async answer(turn, text) {
    const listed = (await turn.client.tools(turn.signal)).filter(({ name }) => OFFERED.has(name) || /^flow[._]/.test(name));
    const errand = new Errand(turn, new Map(listed.map(({ name }) => [functionName(name), name])));
    const tools = listed.map(({ name, description, inputSchema }) => ({ type: "function", function: { name: functionName(name), description, parameters: inputSchema } }));
    const system = { role: "system", content: `${PROMPT}\n${turn.client.instructions}` };
    this.#messages.push({ role: "user", content: text });
    let ending = "I was interrupted.";
    try {
      for (;;) {
        const { content, calls } = await complete(turn, [system, ...shortened(this.#messages)], tools);
        if (calls.length === 0) {
          if (content.trim() === "") throw new Error("The model gave an empty answer. Try again, or choose a model that can call tools.");
          ending = content;
          if (errand.idle) offerDirectly(turn, text);
          return;
        }
        await this.#run(errand, content, calls);
      }
    } finally {
      // Many models' templates insist that the user and the assistant take turns.
      this.#messages.push({ role: "assistant", content: ending });
      if (errand.sources.size > 0) {
        turn.show({ type: "note", text: "Sources" });
        turn.show({ type: "choices", choices: [...errand.sources.values()].map(source) });
      }
    }
  }

  /**
   * Every call gets a result, even if the turn ends first: a server refuses a chat that has a call without one.
   * @param {Errand} errand
   * @param {string} content
   * @param {Call[]} calls
   */
  async #run(errand, content, calls) {
    const results = calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "Not run." }));
    const sendable = calls.map((call) => (inputOf(call) ? call : { ...call, function: { ...call.function, arguments: "{}" } }));
    this.#messages.push({ role: "assistant", content, tool_calls: sendable }, ...results);
    for (const [i, call] of calls.entries()) await errand.step(call, results[i]);
  }
}

/** The calls that a model makes for one message. */
class Errand {
  /** @type {Map<number, Tab>} the tabs that searches found */
  sources = new Map();
  /** @type {{ call: string, result: string }[]} */
  #steps = [];
  #turn;
  #toolNames;

  /**
   * @param {Turn} turn
   * @param {Map<string, string>} toolNames by the name that the model knows
   */
  constructor(turn, toolNames) {
    this.#turn = turn;
    this.#toolNames = toolNames;
  }

  get idle() {
    return this.#steps.length === 0;
  }

  /**
   * Makes a call and writes down its result. It throws if the loop must end.
   * @param {Call} call
   * @param {Message} result
   */
  async step(call, result) {
    const name = this.#toolNames.get(call.function.name) ?? call.function.name;
    const input = inputOf(call);
    const key = name + (input ? JSON.stringify(input, sortKeys) : call.function.arguments);
    if (this.#repeats(key)) throw new Error(`The model repeated its call of ${name}, so I stopped. Say what to do next.`);
    if (this.#steps.length === MOST_STEPS) throw new Error(`I stopped after ${MOST_STEPS} steps. Say “continue” to go on.`);
    if (input) {
      result.content = "Interrupted: it may or may not have had its effect.";
      const { text, code, fields } = await this.#turn.call(name, input);
      result.content = text;
      if (HALTS.has(code)) throw new Error(HALTS.get(code));
      for (const tab of fields.matchedTabs ?? []) this.sources.set(tab.tabId, tab);
    } else {
      result.content = "bad_argument: the arguments are not a JSON object. Call again with valid JSON.";
      this.#turn.show({ type: "call", name, input: call.function.arguments });
      this.#turn.show({ type: "result", text: result.content, failed: true, pictures: [] });
    }
    this.#steps.push({ call: key, result: result.content });
  }

  /**
   * A call repeats if it has just been made, or has given the same result twice. Reading a page again after a click does not.
   * @param {string} call
   */
  #repeats(call) {
    const results = this.#steps.filter((step) => step.call === call).map((step) => step.result);
    return this.#steps.at(-1)?.call === call || new Set(results).size < results.length;
  }
}

/**
 * A weak model answers a command with a link, or says that it has done what it has not.
 * @param {Turn} turn
 * @param {string} text
 */
function offerDirectly(turn, text) {
  const intent = parse(text);
  if (!["open", "read", "screenshot", "click", "tabs", "flow"].includes(intent.verb)) return;
  turn.show({ type: "note", text: "The model called no tool, so nothing was done in your browser." });
  turn.show({ type: "choices", choices: [{ label: "Do it as a direct command", detail: text, intent }] });
}

/**
 * OpenAI's API takes no dot in a name, and 64 characters at most.
 * @param {string} tool
 */
const functionName = (tool) => tool.replace(/[^\w-]/g, "_").slice(0, 64);

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {string} _key
 * @param {any} value
 */
const sortKeys = (_key, value) => (isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value);

/**
 * @param {Call} call
 * @returns {object | undefined}
 */
function inputOf(call) {
  try {
    const input = JSON.parse(call.function.arguments);
    return isObject(input) ? input : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Message[]} messages */
function shortened(messages) {
  const old = new Set(messages.filter(({ role, content }) => role === "tool" && content.length > OLD_RESULT_LENGTH).slice(0, -WHOLE_RESULTS));
  return messages.map((message) => (old.has(message) ? { ...message, content: `${message.content.slice(0, OLD_RESULT_LENGTH).toWellFormed()}… (cut)` } : message));
}
