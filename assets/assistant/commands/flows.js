// Lists and runs the published flows.
/** @import { Turn } from "../turn.js" */
/** @import { Variable } from "../entries.js" */
import { Failure } from "../failures.js";
import { say } from "../language.js";
import { offerTabs } from "./tabs.js";
import { Fit, fitOf, textOf, tokensOf } from "./text.js";
import { AND, WITH } from "./vocabulary.js";

/** @typedef {{ id: string, slug: string, name: string, description?: string }} Flow */

/** The arguments that every flow's tool has, beside its variables. */
const RUN_OPTIONS = ["tabTarget", "refresh", "captureNetwork", "returnLogs", "timeoutMs"];
/** How a flow's tool describes a variable that Tabwarden itself asks for. */
const SECRET_MARK = "A secret: leave it out";

const ASSIGNMENT = /(?<=\s)([\p{L}\p{N}_$.-]+)=("[^"]*"|“[^”]*”|«[^»]*»|.*?(?=\s+[\p{L}\p{N}_$.-]+=|$))/gsu;

/**
 * Reads: NAME with a=1 and b="two words"
 * @param {string} text
 * @returns {{ name: string, values: Record<string, string> }}
 */
export function flowCall(text) {
  const found = [...text.matchAll(ASSIGNMENT)];
  const name = textOf(WITH.trimEnd(tokensOf(text.slice(0, found[0]?.index))));
  const values = found.map(([, key, value], index) => {
    const tokens = tokensOf(value);
    return [key, textOf(index < found.length - 1 ? AND.trimEnd(tokens) : tokens)];
  });
  return { name, values: Object.fromEntries(values) };
}

/**
 * Returns the published flows, without a card in the chat.
 * @param {Turn} turn
 */
export async function publishedFlows(turn) {
  /** @type {Flow[]} */
  const flows = [];
  for (let from = 0; from !== undefined; ) {
    const { published, next } = await turn.lookUp("record_replay_list_published", { from });
    flows.push(...published);
    from = next;
  }
  return flows;
}

/**
 * Returns the flow that has a slug or a whole name, if only one has.
 * @param {Flow[]} flows
 * @param {string} name
 */
export function flowNamed(flows, name) {
  const named = flows.filter((flow) => fitOf(name, flow.name) > Fit.PART);
  return flows.find(({ slug }) => slug === name) ?? (named.length === 1 ? named[0] : undefined);
}

/**
 * Runs the flow that a text names, or else lists them all.
 * @param {Turn} turn
 * @param {string} text
 */
export async function startFlow(turn, text) {
  const { name, values } = flowCall(text);
  const flows = await publishedFlows(turn);
  const flow = flowNamed(flows, name);
  if (flow) {
    return prepareFlow(turn, flow, values, false);
  }
  if (flows.length === 0) {
    return turn.say(say("No flow is published. Publish one on Tabwarden's Flows page."));
  }
  turn.say(name ? say("No published flow is named “{name}”. Pick one:", { name }) : say("Pick a flow:"));
  const choices = flows.map((other) => ({
    label: other.name,
    detail: other.description || other.slug,
    intent: { do: /** @type {const} */ ("pickFlow"), flow: other, values },
  }));
  return turn.show({ type: "choices", choices });
}

/**
 * Runs a flow, or shows a form for its variables if it was picked from a list or a value is missing.
 * @param {Turn} turn
 * @param {Flow} flow
 * @param {Record<string, unknown>} values
 * @param {boolean} picked
 */
export async function prepareFlow(turn, flow, values, picked) {
  const tools = await turn.client.tools(turn.signal);
  const schema = tools.find(({ name }) => name.slice("flow.".length) === flow.slug && name.startsWith("flow"))?.inputSchema;
  /** @type {Variable[]} */
  const variables = [];
  for (const [name, property] of Object.entries(schema?.properties ?? {})) {
    if (property.description?.includes(SECRET_MARK)) {
      turn.chat.conceal(String(values[name] ?? ""));
    } else if (!RUN_OPTIONS.includes(name)) {
      variables.push({ ...property, name, required: schema?.required?.includes(name) ?? false, value: values[name] ?? property.default });
    }
  }
  if (variables.some(({ required, value }) => picked || (required && value === undefined))) {
    return turn.show({ type: "form", flow, variables });
  }
  return runFlow(turn, flow, values, false);
}

/**
 * @param {Turn} turn
 * @param {Flow} flow
 * @param {Record<string, unknown>} values
 * @param {boolean} tabPicked
 */
export async function runFlow(turn, flow, values, tabPicked) {
  if (tabPicked || turn.isInPanel) {
    await turn.call("chrome_switch_tab", turn.tab); // a flow takes no tabId, and starts in the current tab
  }
  const outcome = await turn.call("record_replay_flow_run", { flowId: flow.id, args: values });
  if (outcome.code === "blocked_url" && !tabPicked && !outcome.fields.summary?.success) {
    return offerTabs(turn, say("It cannot run here. If it starts on an open page, pick that tab:"), { do: "runFlow", flow, values });
  }
  if (outcome.failed) {
    throw new Failure(outcome);
  }
  turn.chat.moveTo(undefined); // the current tab is where the flow ended
  turn.say(say("Ran “{name}”.", flow));
  const outputs = Object.entries(outcome.fields.outputs);
  const lines = outputs.map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return lines.length > 0 ? turn.show({ type: "excerpt", text: lines.join("\n") }) : undefined;
}
