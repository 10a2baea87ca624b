// Takes one action on the page, and says what it touched.
/** @import { Turn } from "../turn.js" */
/** @import { Control } from "./controls.js" */
/** @import { Action } from "./steps.js" */
import { Failure } from "../failures.js";
import { say } from "../language.js";
import { controlsOf } from "./controls.js";

const SUBMIT_BUTTON = ":is(button:not([type]), [type=submit], input[type=image])";
const MOST_CHOICES = 20;

/** The direction and the distance, in hundreds of pixels, of each way to scroll. */
const SCROLLS = { down: ["down", 6], up: ["up", 6], bottom: ["down", 10000], top: ["up", 10000] };

/**
 * Reads the controls of the tab that the chat is about.
 * @param {Turn} turn
 */
export async function readControls(turn) {
  const read = async (/** @type {object} */ input) => {
    const parts = await turn.needAll("chrome_read_page", { ...input, ...turn.tab });
    return controlsOf(parts.map(({ pageContent }) => pageContent).join("\n"));
  };
  const controls = await read({ filter: "interactive" });
  // Only the whole outline names the groups that radio buttons are in.
  return controls.some(({ kind }) => kind === "radio") ? read({}) : controls;
}

/**
 * Words an action as an offer.
 * @param {Action} action
 */
export function labelOf(action) {
  switch (action.do) {
    case "click":
      return say("Click “{name}”", nameOf(action.control));
    case "fill":
      return say("Type “{text}” into “{name}”", { ...nameOf(action.control), text: shown(action) });
    case "select":
      return say("Choose “{text}” in “{name}”", { ...nameOf(action.control), text: action.text });
    case "check":
      return action.on ? say("Tick “{name}”", nameOf(action.control)) : say("Untick “{name}”", nameOf(action.control));
    case "key":
      return say("Press the {key} key", action);
    case "reveal":
      return say("Scroll to “{name}”", nameOf(action.control));
    case "scroll":
      return SCROLLS[action.way][0] === "up" ? say("Scroll up") : say("Scroll down");
    default:
      return say("Send the form");
  }
}

/** @param {Control} control */
function nameOf({ name, role }) {
  return { name: name || role };
}

/** @param {{ control: Control, text: string }} action */
function shown({ control, text }) {
  return control.secret ? "•••" : text;
}

/**
 * Lets the user pick one of some actions.
 * @param {Turn} turn
 * @param {Action[]} actions
 */
export function offer(turn, actions) {
  turn.say(actions.length === 1 ? say("I am not sure, so I did nothing. Did you mean this?") : say("I am not sure, so I did nothing. Which do you mean?"));
  const labels = actions.map(labelOf);
  const choices = actions.slice(0, MOST_CHOICES).map((action, index) => {
    const count = labels.filter((label) => label === labels[index]).length;
    const number = labels.slice(0, index + 1).filter((label) => label === labels[index]).length;
    const detail = count > 1 ? say("{number} of {count}, in the page's order", { number, count }) : "";
    return { label: turn.chat.withoutSecrets(labels[index]), detail, intent: { do: /** @type {const} */ ("act"), action, ...turn.tab } };
  });
  turn.show({ type: "choices", choices });
  if (actions.length > MOST_CHOICES) {
    turn.show({ type: "note", text: say("These are the first {count}.", { count: MOST_CHOICES }) });
  }
}

/**
 * @param {Turn} turn
 * @param {string} text what is left of a request, if anything
 */
export function tellUndone(turn, text) {
  if (text !== "") {
    turn.show({ type: "note", text: say("I left the rest undone: {text}", { text }) });
  }
}

/**
 * Takes an action that was offered earlier, if its control is still the same. A later page may use its ref again.
 * @param {Turn} turn
 * @param {Action} action
 */
export async function performOffered(turn, action) {
  const controls = await readControls(turn);
  const offered = "control" in action ? action.control : undefined;
  if (offered && !controls.some(({ ref, role, name }) => ref === offered.ref && role === offered.role && name === offered.name)) {
    throw new Error(say("The page has changed since then, so I did nothing. Give the command again."));
  }
  await perform(turn, action);
}

/**
 * @param {Turn} turn
 * @param {Action} action
 * @returns {Promise<{ done: boolean, newPage: boolean }>} It is not done if the user has to pick first.
 */
export async function perform(turn, action) {
  if (action.do === "submit") {
    return submit(turn);
  }
  const { place } = turn.chat;
  const tabBefore = place.tabId;
  const { tool, input, report } = callFor(action.do === "key" ? { field: place.field?.control, ...action } : action);
  const effect = await turn.need(tool, { ...input, ...turn.tab });
  const newPage = Boolean(effect.navigationOccurred) || place.tabId !== tabBefore;
  const isInField = "control" in action && action.control.kind !== "button";
  place.field = isInField && !newPage ? { control: action.control, clicked: action.do === "click" } : undefined;
  tellEffect(turn, report, effect);
  return { done: true, newPage };
}

/**
 * @param {Exclude<Action, { do: "submit" }>} action
 * @returns {{ tool: string, input: object, report: string }}
 */
function callFor(action) {
  if (action.do === "key") {
    const { field } = action;
    const report = field ? say("Pressed {key} in “{name}”.", { ...action, ...nameOf(field) }) : say("Pressed {key} where the page has its focus.", action);
    return { tool: "chrome_keyboard", input: { keys: action.key, ref: field?.ref }, report };
  }
  if (action.do === "scroll") {
    const [scrollDirection, scrollAmount] = SCROLLS[action.way];
    const report = scrollDirection === "up" ? say("Scrolled up.") : say("Scrolled down.");
    return { tool: "chrome_computer", input: { action: "scroll", scrollDirection, scrollAmount }, report };
  }
  const { ref } = action.control;
  const name = nameOf(action.control);
  const fill = (/** @type {string | boolean} */ value, /** @type {string} */ report) => ({ tool: "chrome_fill_or_select", input: { ref, value }, report });
  switch (action.do) {
    case "click":
      return { tool: "chrome_click_element", input: { ref }, report: say("Clicked “{name}”.", name) };
    case "reveal":
      return { tool: "chrome_computer", input: { action: "scroll_to", ref }, report: say("Scrolled to “{name}”.", name) };
    case "check":
      return fill(action.on, action.on ? say("Ticked “{name}”.", name) : say("Unticked “{name}”.", name));
    case "select":
      return fill(action.text, say("Chose “{text}” in “{name}”.", { ...name, text: action.text }));
    default:
      return fill(action.text, say("Typed “{text}” into “{name}”.", { ...name, text: shown(action) }));
  }
}

/**
 * Clicks the submit button of the form that the last command filled, or else the page's only one. Otherwise the user picks.
 * @param {Turn} turn
 * @returns {ReturnType<typeof perform>}
 */
async function submit(turn) {
  const { field } = turn.chat.place;
  const meant = await clicksOn(turn, field ? `form:focus-within ${SUBMIT_BUTTON}` : `form ${SUBMIT_BUTTON}`);
  if (meant.length === 1) {
    return perform(turn, meant[0]);
  }
  const others = meant.length > 0 || !field ? meant : await clicksOn(turn, `form ${SUBMIT_BUTTON}`);
  if (others.length === 0) {
    throw new Error(say("The page has no submit button, so I did nothing. Name the button to click."));
  }
  offer(turn, others);
  return { done: false, newPage: false };
}

/**
 * @param {Turn} turn
 * @param {string} selector
 * @returns {Promise<Action[]>}
 */
async function clicksOn(turn, selector) {
  // This tool takes no tabId. It reads the tab that the outline was just read in.
  const outcome = await turn.call("chrome_get_interactive_elements", { selector, includeCoordinates: false });
  if (outcome.failed && outcome.code !== "not_found") {
    throw new Failure(outcome);
  }
  /** @type {{ ref: string, type: string, text: string }[]} */
  const elements = outcome.fields.elements ?? [];
  return elements.map(({ ref, type, text }) => ({ do: "click", control: { kind: "button", role: type, name: text, ref, secret: false, options: [] } }));
}

/**
 * @param {Turn} turn
 * @param {string} report
 * @param {any} effect
 */
export function tellEffect(turn, report, effect) {
  const sentences = [
    report,
    effect.navigationOccurred && say("The tab is now on “{name}”.", { name: effect.title || effect.url }),
    effect.openedTabs && say("That opened a new tab, and I will go on in it."),
    effect.formInvalid && say("The browser did not send the form, because a field is missing or wrong."),
    effect.dialog && say("The page shows a dialog. Answer it in its tab."),
    effect.note,
  ];
  turn.say(sentences.filter(Boolean).join(" "));
}
