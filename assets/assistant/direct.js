// Carries out direct commands, with no model.
/** @import { Intent } from "./commands.js" */
/** @import { Outcome, Tab, Turn } from "./turn.js" */
import { EXAMPLES, flowCall, folded, isKey, unquoted } from "./commands.js";
import { addressOf, searchAddress } from "./sites.js";
import { controlsNamed } from "./targets.js";
import { HALTS, source } from "./turn.js";

const MOST_CHOICES = 20;

class Failure extends Error {
  /** @param {Outcome} outcome */
  constructor({ code, text }) {
    super(HALTS.get(code) ?? text.slice(code.length + 1).trim().replace(/^./, (first) => first.toUpperCase()));
    this.code = code;
  }
}

/**
 * Makes a call that must succeed, and returns its fields.
 * @param {Turn} turn
 * @param {string} tool
 * @param {object} input
 */
async function need(turn, tool, input) {
  const outcome = await turn.call(tool, input);
  if (outcome.failed) throw new Failure(outcome);
  return outcome.fields;
}

/**
 * Yields each part of a long result.
 * @param {Turn} turn
 * @param {string} tool
 * @param {object} input
 */
async function* parts(turn, tool, input) {
  let part = await need(turn, tool, input);
  for (yield part; part.nextCursor; yield part) part = await need(turn, tool, { cursor: part.nextCursor });
}

/** @param {{ title?: string, url?: string }} page */
const named = ({ title, url }) => (title ? `“${title}”` : url);

/**
 * @param {Turn} turn
 * @param {string} done
 * @param {any} effect
 */
function tellEffect(turn, done, effect) {
  const sentences = [
    done,
    effect.navigationOccurred && `The tab is now on ${named(effect)}.`,
    effect.dialog && "The page shows a dialog; answer it in its tab.",
    effect.note,
  ];
  turn.say(sentences.filter(Boolean).join(" "));
}

/**
 * @param {Turn} turn
 * @param {string} url
 */
async function open(turn, url) {
  const page = await need(turn, "chrome_navigate", { url });
  turn.say(page.download ? "That address is a download, and it has begun." : `Opened ${named(page) ?? url}.`);
}

/**
 * Lists the tabs. Picking one carries an intent out there.
 * @param {Turn} turn
 * @param {string} heading
 * @param {Intent} intent
 */
async function offerTabs(turn, heading, intent) {
  /** @type {Tab[]} */
  const tabs = [];
  for await (const { windows } of parts(turn, "get_windows_and_tabs", {})) tabs.push(...windows.flatMap((/** @type {{ tabs: Tab[] }} */ w) => w.tabs));
  const choices = tabs.filter(({ url }) => url.startsWith("http")).map(({ tabId, url, title }) => ({ label: title || url, detail: url, intent: { ...intent, tabId } }));
  turn.say(choices.length > 0 ? heading : "No web page is open. Open one first, as in “open Wikipedia”.");
  if (choices.length > 0) turn.show({ type: "choices", choices });
}

/**
 * Returns the one control that an intent names. If several fit, it asks which, and returns nothing.
 * @param {Turn} turn
 * @param {Intent} intent
 */
async function control(turn, intent) {
  const typing = intent.into !== undefined;
  const said = intent.into ?? intent.what;
  if (intent.ref) return { ref: intent.ref, name: said };
  let outline = "";
  for await (const part of parts(turn, "chrome_read_page", { filter: "interactive", ...turn.place })) outline += `${part.pageContent}\n`;
  const found = controlsNamed(outline, said, typing);
  if (found.length === 0) {
    throw new Error(typing ? `The page has no field named “${unquoted(said)}”. If that is a part of the text, put the text in quotes.` : `The page has nothing to click named “${unquoted(said)}”.`);
  }
  if (found.length === 1) return found[0];
  turn.say(`${found.length} things fit “${unquoted(said)}”. Which one?${found.length > MOST_CHOICES ? ` These are the first ${MOST_CHOICES}.` : ""}`);
  const choices = found.slice(0, MOST_CHOICES).map(({ role, name, ref }, i) => ({
    label: name,
    detail: `${role}, ${i + 1} of ${found.length} in the page's order`,
    intent: { ...intent, ...turn.place, ref, [typing ? "into" : "what"]: name },
  }));
  turn.show({ type: "choices", choices });
  return undefined;
}

/**
 * Runs the flow that an intent names, or else lists them all.
 * @param {Turn} turn
 * @param {Intent} intent
 */
async function runFlow(turn, intent) {
  const { name, values } = flowCall(intent.what);
  /** @type {{ id: string, slug: string, name: string, description?: string }[]} */
  const flows = [];
  for (let from = 0; from !== undefined; ) {
    const { published, next } = await need(turn, "record_replay_list_published", from ? { from } : {});
    flows.push(...published);
    from = next;
  }
  const flow = flows.find(({ slug }) => slug === name) ?? flows.find((other) => [other.slug, other.name].map(folded).includes(folded(name)));
  if (!flow) {
    if (flows.length === 0) return turn.say("No flow is published. Publish one on Tabwarden's Flows page.");
    turn.say(name ? `No published flow is named “${name}”. Pick one to run:` : "Pick a flow to run:");
    const given = values.map(([key, value]) => ` ${key}=“${value}”`).join("");
    return turn.show({ type: "choices", choices: flows.map((other) => ({ label: other.name, detail: other.description || other.slug, intent: { verb: "flow", what: other.slug + given } })) });
  }
  if (intent.tabId) await need(turn, "chrome_switch_tab", turn.place); // a flow takes no tabId, and starts in the current tab
  const outcome = await turn.call("record_replay_flow_run", { flowId: flow.id, args: Object.fromEntries(values) });
  if (outcome.code === "blocked_url" && !intent.tabId) return offerTabs(turn, "It cannot run here. If it starts on an open page, pick that tab:", intent);
  if (outcome.code === "bad_argument") throw new Error(`${new Failure(outcome).message}\nGive values like this: run flow ${flow.slug} with name=value`);
  if (outcome.failed) throw new Failure(outcome);
  turn.place.tabId = undefined; // the current tab is where the flow ended
  turn.say(`Ran “${flow.name}”.`);
  const lines = Object.entries(outcome.fields.outputs).map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  if (lines.length > 0) turn.show({ type: "excerpt", text: lines.join("\n") });
}

/** @type {Record<Intent["verb"], (turn: Turn, intent: Intent) => unknown>} */
const VERBS = {
  help: (turn) => turn.show({ type: "help", rows: EXAMPLES }),
  unknown(turn) {
    turn.say("I did not understand that. Without a model, I take commands like these:");
    turn.show({ type: "help", rows: EXAMPLES });
  },
  open: (turn, { what }) => open(turn, addressOf(what)),
  search: (turn, { what }) => open(turn, searchAddress(what)),
  back: async (turn) => tellEffect(turn, "Went back.", await need(turn, "chrome_navigate", { url: "back", ...turn.place })),
  tabs: (turn) => offerTabs(turn, "Pick a tab to work in:", { verb: "use", what: "" }),
  use: (turn) => turn.say("I will read, click and type in that tab."),
  flows: runFlow,
  flow: runFlow,
  async screenshot(turn, { what }) {
    if (what) await open(turn, addressOf(what));
    await need(turn, "chrome_screenshot", turn.place);
  },
  async read(turn, { what }) {
    const page = await need(turn, "chrome_get_web_content", what ? { url: addressOf(what), background: true } : turn.place);
    turn.say(page.textContent ? `${named(page)} ${page.nextCursor ? "is long, and begins" : "says"}:` : `${named(page)} has no text.`);
    if (page.textContent) turn.show({ type: "excerpt", text: page.textContent });
  },
  async click(turn, intent) {
    if (!intent.ref && isKey(intent.what)) {
      return tellEffect(turn, `Pressed ${intent.what}.`, await need(turn, "chrome_computer", { action: "key", text: intent.what, ...turn.place }));
    }
    const found = await control(turn, intent);
    if (found) tellEffect(turn, `Clicked “${found.name}”.`, await need(turn, "chrome_click_element", { ref: found.ref, ...turn.place }));
  },
  async type(turn, intent) {
    if (intent.into === undefined) return tellEffect(turn, "Typed it.", await need(turn, "chrome_computer", { action: "type", text: intent.what, ...turn.place }));
    const found = await control(turn, intent);
    if (found) tellEffect(turn, `Typed it into “${found.name}”.`, await need(turn, "chrome_fill_or_select", { ref: found.ref, value: intent.what, ...turn.place }));
  },
  async ask(turn, { what }) {
    /** @type {{ matchedTabs: Tab[], note?: string }} */
    const { matchedTabs: tabs, note } = await need(turn, "search_tabs_content", { query: what });
    turn.say(tabs.length > 0 ? "This is what your tabs say about it, the best match first:" : "None of the tabs that I may read says anything about that.");
    if (tabs.length > 0) turn.show({ type: "choices", choices: tabs.map(source) });
    if (note) turn.show({ type: "note", text: note });
  },
  async show(turn, { what, tabId }) {
    const outcome = await turn.call("chrome_switch_tab", { tabId });
    if (outcome.code === "no_such_tab") await open(turn, what);
    else if (outcome.failed) throw new Failure(outcome);
  },
};

/**
 * @param {Turn} turn
 * @param {Intent} intent
 */
export async function obey(turn, intent) {
  turn.place.tabId = intent.tabId ?? turn.place.tabId;
  const onThePage = ["click", "type", "back"].includes(intent.verb) || (["read", "screenshot"].includes(intent.verb) && intent.what === "");
  try {
    await VERBS[intent.verb](turn, intent);
  } catch (error) {
    // The tab in front is mostly the assistant's own, which no client may touch.
    const lost = error instanceof Failure && ["blocked_url", "no_such_tab"].includes(error.code) && turn.place.tabId === undefined;
    if (!lost || !onThePage) throw error;
    await offerTabs(turn, "In which tab?", { ...intent, ref: undefined });
  }
}
